package dev.skep.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Statements as large as tools write them, and those at and past the limits. The time-out is
/// loose: it is there for work that grows with the square of a statement's size.
@Timeout(60)
class GeneratedSqlTest {
  private static Session session;

  @BeforeAll
  static void open(@TempDir Path folder) {
    session = TestSessions.open(folder);
    rows("CREATE TABLE t AS SELECT * FROM (VALUES (1, 'v1'), (2, 'v2'), (-3, NULL)) v (a, b)");
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @Test
  void looksUpLongLists() {
    assertThat(rows("SELECT a FROM t WHERE a NOT IN (" + repeat(50_000, "#", ",") + ")"))
        .containsExactly("-3");
    assertThat(rows("SELECT a FROM t WHERE (a, b) IN (" + repeat(5_000, "(#, 'v#')", ",") + ")"))
        .containsExactly("1", "2");
  }

  @Test
  void unitesManyBranches() {
    String branches = repeat(1_000, "SELECT a + # AS n FROM t WHERE a = 1", " UNION ALL ");
    assertThat(rows("SELECT count(*), sum(n) FROM (" + branches + ") u"))
        .containsExactly("1000 | 500500");
  }

  @Test
  void writesAndGroupsManyColumns() {
    rows("CREATE TABLE wide AS SELECT " + repeat(2_000, "a * # AS c#", ",") + " FROM t");
    assertThat(rows("SELECT DISTINCT * FROM wide WHERE c1 = 1"))
        .containsExactly(repeat(2_000, "#", " | "));
  }

  @Test
  void choosesAmongManyArms() {
    assertThat(
            rows(
                "SELECT CASE a * 1000 - 1 "
                    + repeat(2_000, "WHEN # THEN 'v#'", " ")
                    + " END FROM t"))
        .containsExactly("v999", "v1999", "NULL");
  }

  @Test
  void joinsManyTables() {
    assertThat(rows("SELECT t39.a FROM t t0 " + repeat(39, "JOIN t t@ ON t@.b = t#.b", " ")))
        .containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void runsTheDeepestStatements() {
    assertThat(rows("SELECT a" + " + a".repeat(9_990) + " FROM t WHERE a = 1"))
        .containsExactly("9991");
    assertThat(
            rows(
                "SELECT "
                    + repeat(990, "if(a = #, 'v#', ", "")
                    + "b"
                    + ")".repeat(990)
                    + " FROM t"))
        .containsExactly("v1", "v2", "NULL");
    assertThat(
            rows(
                "SELECT max(a) + 1 AS a FROM (".repeat(990)
                    + "SELECT a FROM t"
                    + ") x".repeat(990)))
        .containsExactly("992");
  }

  @Test
  void refusesWhatIsPastALimit() {
    assertRefused("SELECT 1 FROM " + repeat(501, "t t#", ","), "more than 500 tables");
    assertRefused(
        "SELECT " + "abs(".repeat(100_000) + "a" + ")".repeat(100_000) + " FROM t", "1,000");
    assertRefused("SELECT a" + " + a".repeat(100_000) + " FROM t", "10,000");
    assertRefused(
        "WITH c0 AS (SELECT 1 a)"
            + repeat(1_001, ", c@ AS (SELECT a FROM c#)", "")
            + " SELECT a FROM c1001",
        "1,000 deep");
  }

  private static void assertRefused(String sql, String cause) {
    assertThatThrownBy(() -> rows(sql))
        .hasMessageContaining(cause)
        .isInstanceOfSatisfying(
            SkepException.class,
            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
  }

  private static List<String> rows(String sql) {
    return TestSessions.rows(session, sql);
  }

  /// Copies of a pattern, each with its number in place of `#` and the next in place of `@`.
  private static String repeat(int count, String pattern, String separator) {
    return IntStream.range(0, count)
        .mapToObj(
            i -> pattern.replace("#", Integer.toString(i)).replace("@", Integer.toString(i + 1)))
        .collect(Collectors.joining(separator));
  }
}
