package dev.skep.planner.bind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.engine.expression.Expression;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeStatementTest {
  private final SchemaCatalog catalog = new SchemaCatalog().table("t (a int, b string)");

  @Test
  void makesOneLookupOfALongList() {
    LogicalPlan plan =
        catalog.bind("SELECT a FROM t WHERE a IN (" + repeat(50_000, "#", ",") + ")").plan();
    var filter = (LogicalPlan.Filter) plan.inputs().getFirst();
    assertThat(((Expression.In) filter.predicate()).candidates()).hasSize(50_000);
  }

  @Test
  void makesOneUnionOfManyBranches() {
    BoundQuery query = catalog.bind(repeat(1_000, "SELECT a + # FROM t", " UNION ALL "));
    assertThat(query.plan().inputs()).hasSize(1_000);
  }

  @Test
  void bindsWideTablesLongCasesAndManyJoins() {
    catalog.table("wide (" + repeat(2_000, "c# int", ",") + ")");
    String keys = repeat(2_000, "c# + 1", ",");
    assertThat(catalog.bind("SELECT " + keys + " FROM wide GROUP BY " + keys).columns())
        .hasSize(2_000);
    String arms = repeat(2_000, "WHEN # THEN 'v#'", " ");
    assertThat(catalog.bind("SELECT CASE a + 1 " + arms + " END FROM t").columns()).hasSize(1);
    String joins = repeat(40, "JOIN t t# ON t#.a = t.a", " ");
    assertThat(catalog.bind("SELECT * FROM t " + joins).columns()).hasSize(82);
  }

  @Test
  void refusesCommonTablesThatDouble() {
    StringBuilder sql = new StringBuilder("WITH c0 AS (SELECT a FROM t)");
    for (int i = 1; i <= 40; i++) {
      sql.append(", c%d AS (SELECT x.a FROM c%d x, c%2$d y)".formatted(i, i - 1));
    }
    assertTooLarge(() -> catalog.bind(sql + " SELECT * FROM c40"));
  }

  @Test
  void refusesOperandsThatDouble() {
    assertTooLarge(
        () -> catalog.bind("SELECT " + "nullif(".repeat(40) + "a" + ", 1)".repeat(40) + " FROM t"));
  }

  @Test
  void refusesMacrosThatDouble() {
    catalog.macro("twice(x int) x + x");
    assertTooLarge(
        () -> catalog.bind("SELECT " + "twice(".repeat(40) + "a" + ")".repeat(40) + " FROM t"));
  }

  private static void assertTooLarge(Runnable binding) {
    assertThatThrownBy(binding::run).hasMessageContaining("grows by more than 1,000,000 terms");
  }

  /// Copies of a pattern, each with its number in place of `#`.
  private static String repeat(int count, String pattern, String separator) {
    return IntStream.range(0, count)
        .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
        .collect(Collectors.joining(separator));
  }
}
