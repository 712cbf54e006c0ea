package dev.skep.planner.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.hiveql.HiveQl;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Query;
import dev.skep.hiveql.tree.Term;
import dev.skep.hiveql.tree.Transfer;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinderTest {
  private final SchemaCatalog catalog =
      new SchemaCatalog()
          .table("t (a int, b string, s struct<x:int, Yy:string>, r array<struct<p:int>>)")
          .table("u (a bigint, c decimal(10,2))")
          .table("days (n int) PARTITIONED BY (day string)")
          .table("other.t (z int)")
          .view("elsewhere", "other", "SELECT z FROM t", "renamed")
          .view("grown", "default", "SELECT * FROM u", "c")
          .view("shrunk", "default", "SELECT * FROM u", "a", "c", "gone")
          .view("ping", "default", "SELECT * FROM pong", "a")
          .view("pong", "default", "SELECT * FROM ping", "a");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT a, t.b, s.x, t.s.yy, r.p, -a FROM t | a:int t.b:string x:int yy:string p:array<int> _c5:int
          SELECT *, a + 1 FROM u | u.a:bigint u.c:decimal(10,2) _c1:bigint
          SELECT cast(a AS string), cast(b AS int), b FROM t | a:string _c1:int b:string
          SELECT default.u.a, input__file__name FROM u | u.a:bigint input__file__name:string
          SELECT * FROM days | days.n:int days.day:string
          SELECT * FROM (SELECT b, a FROM t) x JOIN u USING (a) | x.a:int x.b:string u.c:decimal(10,2)
          SELECT a, t.a FROM t FULL JOIN u USING (a) JOIN u v USING (a) | a:bigint t.a:int
          SELECT * FROM u LEFT SEMI JOIN t ON t.a = u.a | u.a:bigint u.c:decimal(10,2)
          SELECT a FROM t UNION SELECT c FROM u ORDER BY a | a:decimal(12,2)
          VALUES (1, 'a'), (2.5, NULL) | col1:decimal(11,1) col2:string
          VALUES (1), (1 + (SELECT max(a) FROM u)), (3) | col1:bigint
          WITH x AS (SELECT * FROM y), y (k) AS (SELECT a, b FROM t) SELECT * FROM x | x.k:int x.b:string
          WITH t AS (SELECT b FROM t) SELECT * FROM t | t.b:string
          SELECT * FROM elsewhere, grown | elsewhere.renamed:int grown.c:decimal(10,2)
          SELECT (A + 1) * 2 k, count(*) FROM t GROUP BY a+1 HAVING k > 1 ORDER BY max(b) | k:int _c1:bigint
          SELECT a % 2 parity FROM t GROUP BY parity | parity:int
          SELECT a, grouping(a), grouping__id FROM t GROUP BY a, b WITH CUBE | a:int _c1:bigint grouping__id:bigint
          SELECT DISTINCT a + 1 FROM t GROUP BY a WITH ROLLUP ORDER BY -(a + 1) | _c0:int
          SELECT sum(sum(a)) OVER (ORDER BY b) total FROM t GROUP BY b QUALIFY total > 1 | total:bigint
          SELECT (SELECT t.a + max(c) FROM u) FROM t GROUP BY a WITH ROLLUP | _c0:decimal(13,2)
          SELECT (SELECT max(c) FROM u) FROM t GROUP BY (SELECT max(c) FROM u) | _c0:decimal(10,2)
          SELECT b FROM t GROUP BY b HAVING EXISTS (SELECT 1 FROM u WHERE c = min(t.s.x)) | b:string
          SELECT b FROM t WHERE a IN (SELECT a FROM u WHERE EXISTS (SELECT t.b GROUP BY t.b)) | b:string
          SELECT b FROM t LEFT JOIN u ON t.a = u.a AND c > ALL (SELECT n FROM days) | b:string
          SELECT coalesce(a, b), if(a > 1, 1, 2.5), nullif(a, 1.5) FROM t | _c0:string _c1:decimal(11,1) _c2:int
          """)
  void namesAndTypesColumns(String sql, String expected) {
    assertThat(describe(catalog.bind(sql))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT * FROM dais | TABLE_NOT_FOUND | Line 1:15 Table not found 'dais' in database default; did you mean 'days'?
          SELECT dya FROM days | COLUMN_NOT_FOUND | Line 1:8 Invalid table alias or column reference 'dya'; did you mean 'day'?
          SELECT s.yz FROM t | COLUMN_NOT_FOUND | did you mean 'yy'?
          SELECT coalesec(a) FROM t | FUNCTION_NOT_FOUND | did you mean 'coalesce'?
          SELECT a FROM t, u | AMBIGUOUS_NAME | write t.a or u.a
          SELECT a FROM (SELECT t.a, u.a FROM t, u) x | AMBIGUOUS_NAME | different aliases
          SELECT 1 FROM u, u | AMBIGUOUS_NAME | table alias 'u'
          SELECT a, b FROM t GROUP BY a | NOT_IN_GROUP_BY | Line 1:11 Expression not in GROUP BY key 'b'
          SELECT count(*), (SELECT b) FROM t | NOT_IN_GROUP_BY | 'b'
          SELECT * FROM u HAVING a > 1 | NOT_IN_GROUP_BY | 'a'
          SELECT a FROM t WHERE sum(a) > 1 | INVALID_STATEMENT | not allowed in WHERE
          SELECT sum(max(a)) FROM t | INVALID_STATEMENT | the argument of an aggregate
          SELECT max(*) FROM u | WRONG_ARGUMENTS | does not take *
          SELECT DISTINCT a FROM t ORDER BY b | COLUMN_NOT_FOUND | only what is selected
          SELECT a FROM t ORDER BY 2 | INVALID_STATEMENT | names no column
          SELECT c FROM t LEFT SEMI JOIN u ON t.a = u.a | COLUMN_NOT_FOUND | 'c'
          SELECT a FROM t UNION ALL SELECT b FROM t | TYPE_MISMATCH | int in one query and string
          SELECT a FROM t WHERE a IN (SELECT * FROM u) | INVALID_STATEMENT | a subquery of 2 columns
          SELECT CASE WHEN a THEN 1 END FROM t | TYPE_MISMATCH | must be boolean
          SELECT sum(a) OVER w FROM t WINDOW w AS (v), v AS (w) | INVALID_STATEMENT | based on itself
          SELECT sum(a) OVER (RANGE 1 PRECEDING) FROM t | INVALID_STATEMENT | one ORDER BY key
          SELECT DATE '2021-02-30' | INVALID_STATEMENT | not a valid date
          SELECT * FROM ping | INVALID_STATEMENT | refers to itself
          SELECT * FROM shrunk | COLUMN_NOT_FOUND | 'gone'
          WITH x AS (SELECT * FROM x) SELECT * FROM x | TABLE_NOT_FOUND | cannot refer to itself
          SELECT * FROM t TABLESAMPLE (BUCKET 1 OUT OF 2) | INVALID_STATEMENT | has no buckets
          """)
  void refuses(String sql, ErrorCode code, String message) {
    assertThatThrownBy(() -> catalog.bind(sql))
        .isInstanceOfSatisfying(SkepException.class, e -> assertThat(e.code()).isEqualTo(code))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          type.safety | SELECT a = '1' FROM u | SELECT a = '1' FROM t
          cartesian.product | SELECT 1 FROM t, u WHERE b = '' | SELECT 1 FROM t, u WHERE t.a = c
          orderby.no.limit | SELECT a FROM t ORDER BY a | SELECT a FROM t ORDER BY a LIMIT 1
          offset.no.orderby | SELECT a FROM t LIMIT 1, 1 | SELECT a FROM t ORDER BY a LIMIT 1, 1
          no.partition.filter | SELECT 1 FROM days WHERE n = 1 | SELECT 1 FROM (SELECT day FROM days) d WHERE day = ''
          """)
  void makesStrictChecksOnlyWhenAsked(String check, String refused, String allowed) {
    catalog.bind(refused);
    catalog.set("hive.strict.checks." + check, "true").bind(allowed);
    assertThatThrownBy(() -> catalog.bind(refused)).hasMessageContaining(check);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT rand() BETWEEN 0.1 AND 0.2",
        "SELECT CASE cast(rand() * 3 AS int) WHEN 0 THEN 'a' WHEN 1 THEN 'b' END",
        "SELECT nullif(rand(), 0.5)",
        "SELECT rand() IN (a, c) FROM u",
        "SELECT rand() r FROM u ORDER BY r + 1",
        "SELECT twice(rand())"
      })
  void evaluatesRandomOperandOnce(String sql) {
    LogicalPlan plan = catalog.macro("twice(x double) x + x").bind(sql).plan();
    List<Expression> values =
        PlanRules.nodes(plan)
            .filter(LogicalPlan.Project.class::isInstance)
            .flatMap(node -> ((LogicalPlan.Project) node).assignments().stream())
            .map(LogicalPlan.Assignment::value)
            .toList();
    assertThat(values.toString()).containsOnlyOnce("function=rand");
  }

  @Test
  void leavesTheTimeOutOfStoredExpressions() {
    Term today = new Term.Call(Identifier.of("current_date"), List.of());
    assertThat(catalog.binder().bindExpression(today, List.of()))
        .isInstanceOf(Expression.Call.class);
    assertThat(catalog.binder().bindConstant(today).value()).isEqualTo(LocalDate.EPOCH);
  }

  @Test
  void castsInsertedValuesOneByOne() {
    var insert =
        (Transfer.Insert)
            HiveQl.parse("INSERT INTO x VALUES (1, DEFAULT), (2.5, '7'), (DEFAULT, true)");
    List<InsertColumn> targets =
        List.of(
            new InsertColumn("text", Primitive.STRING, null),
            new InsertColumn("number", Primitive.BIGINT, new Term.Literal(Primitive.INT, 9L)));
    Query query = insert.branches().getFirst().query();
    var values = (LogicalPlan.Values) catalog.binder().bindInsert(query, "x", targets).plan();
    assertThat(values.rows().stream().flatMap(List::stream))
        .extracting(value -> ((Expression.Literal) value).value())
        .containsExactly("1", 9L, "2.5", 7L, null, 1L);
    assertThatThrownBy(() -> catalog.binder().bindInsert(query, "x", targets.subList(0, 1)))
        .hasMessageContaining("it takes 1 column (text), but row 1 of VALUES has 2");
  }

  private static String describe(BoundQuery query) {
    return query.columns().stream()
        .map(
            c ->
                (c.qualifier() == null ? "" : c.qualifier() + ".")
                    + c.name()
                    + ":"
                    + c.column().type())
        .collect(Collectors.joining(" "));
  }
}
