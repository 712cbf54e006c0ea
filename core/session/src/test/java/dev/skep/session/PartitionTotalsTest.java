package dev.skep.session;

import static dev.skep.session.TestSessions.plan;
import static dev.skep.session.TestSessions.rows;
import static dev.skep.session.TestSessions.unoptimised;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Compares windows over large partitions with what the unoptimised plan gives.
class PartitionTotalsTest {
  private static Session session;

  @BeforeAll
  static void makeTable(@TempDir Path folder) {
    session = TestSessions.open(folder);
    rows(
        session,
        """
        CREATE TABLE t STORED AS PARQUET AS
        SELECT n, nullif(n % 7, 3) k, nullif(concat('s', n % 5), 's0') s, nullif(n % 11, 0) v,
          array(0D, -0D, CAST('NaN' AS DOUBLE), 1D, NULL)[n % 5] d
        FROM (SELECT posexplode(split(space(59999), ' ')) AS (n, x)) numbers""");
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sum(v) OVER ()",
        "n - min(n) OVER (PARTITION BY k)",
        "count(DISTINCT v) OVER (PARTITION BY s, k, s) + count(*) OVER (PARTITION BY s, k, s)",
        "max(v + n) OVER (PARTITION BY d)",
        "sum(v) OVER (PARTITION BY k) / sum(v) OVER () + rank() OVER (PARTITION BY k ORDER BY v)"
      })
  void totalsNeedNoSort(String value) {
    String query =
        "SELECT sum(hash(n, w)), count(*) FROM (SELECT n, %s w FROM t) u".formatted(value);
    assertThat(plan(session, query)).contains("Join");
    assertThat(rows(session, query)).isEqualTo(unoptimised(session, query));
  }

  @Test
  void randomValuesAreDrawnOnce() {
    String query =
        "SELECT min(total) = sum(r) FROM (SELECT r, sum(r) OVER () total FROM (SELECT floor(rand() * 1000) r FROM t) u) w";
    assertThat(plan(session, query)).contains("Join");
    assertThat(rows(session, query)).containsExactly("true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT collect_list(n) OVER (PARTITION BY k)[0] FROM (SELECT * FROM t ORDER BY n DESC) u",
        "SELECT sum(v) OVER (PARTITION BY n) FROM t",
        "SELECT sum(v) OVER (ROWS UNBOUNDED PRECEDING) FROM t",
        "SELECT last_value(v) OVER () FROM t"
      })
  void otherWindowsStay(String query) {
    assertThat(plan(session, query)).doesNotContain("Join");
  }
}
