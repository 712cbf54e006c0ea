package dev.skep.session;

import static dev.skep.session.TestSessions.plan;
import static dev.skep.session.TestSessions.rows;
import static dev.skep.session.TestSessions.unoptimised;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Compares several DISTINCT aggregates of many values with what the unoptimised plan gives.
class DistinctSeparationTest {
  private static Session session;

  @BeforeAll
  static void makeTables(@TempDir Path folder) {
    session = TestSessions.open(folder);
    rows(
        session,
        """
        CREATE TABLE t STORED AS PARQUET AS
        SELECT n, nullif(n % 7, 3) k, nullif(concat('s', n % 70001), 's0') s, n % 11 v,
          CAST(concat('c', space(n % 3)) AS CHAR(5)) c,
          array(0D, -0D, CAST('NaN' AS DOUBLE), 1D, NULL)[n % 5] d
        FROM (SELECT posexplode(split(space(99999), ' ')) AS (n, x)) numbers""");
    rows(session, "CREATE TABLE plain STORED AS TEXTFILE AS SELECT * FROM t");
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(DISTINCT n), count(DISTINCT s) FROM %s",
        "SELECT k, count(DISTINCT s), sum(DISTINCT n), count(DISTINCT n), max(v) FROM %s GROUP BY k",
        "SELECT abs(d), c, count(DISTINCT v), count(DISTINCT s, k) FROM %s GROUP BY d, c",
        "SELECT count(DISTINCT n + 1), count(DISTINCT s), count(*) FROM %s GROUP BY NULL, v > 3",
        "SELECT k, count(DISTINCT n), count(DISTINCT s) FROM %s GROUP BY k WITH ROLLUP"
      })
  void argumentsAreGroupedApart(String pattern) {
    for (String table : List.of("t", "plain")) {
      String query = pattern.formatted(table);
      assertThat(plan(session, query)).contains("Join");
      assertThat(rows(session, query))
          .containsExactlyInAnyOrderElementsOf(unoptimised(session, query));
    }
  }

  @Test
  void onlyColumnarFilesAreReadAgain() {
    String query = "SELECT count(DISTINCT n), count(DISTINCT s) FROM ";
    assertThat(plan(session, query + "t")).doesNotContain("Shared");
    assertThat(plan(session, query + "plain")).contains("Shared");
  }

  @Test
  void randomValuesAreDrawnOnce() {
    String query =
        """
        SELECT sum(DISTINCT r) + sum(DISTINCT -r)
        FROM (SELECT n * 1000L + floor(rand() * 1000) r FROM t) u""";
    assertThat(plan(session, query)).contains("Join");
    assertThat(rows(session, query)).containsExactly("0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(DISTINCT k), count(DISTINCT v) FROM t",
        "SELECT count(DISTINCT s), count(DISTINCT v) FROM t GROUP BY n",
        "SELECT count(DISTINCT s), count(DISTINCT n), collect_list(v)[0] FROM t"
      })
  void otherAggregationsStay(String query) {
    assertThat(plan(session, query)).doesNotContain("Join");
  }
}
