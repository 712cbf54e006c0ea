package dev.skep.session;

import static dev.skep.session.TestSessions.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Compares scans that may leave out buckets with those of a copy that has none.
class BucketPruningTest {
  private static final String ROWS =
      "SELECT n - 9, (n * 7) % 20, concat('s', n % 6), n % 2 FROM (SELECT posexplode(split(space(29), ' ')) AS (n, x)) t";
  private static final List<String> CONDITIONS =
      List.of(
          "a = 3",
          "a IN (-2, 4, 7, NULL) AND p = 1",
          "(a = 1 AND s = 's4') OR (a = 5 AND s = 's2')",
          "a = 2 OR b = 7",
          "b = 14",
          "s = 's1'",
          "a NOT IN (1, 2)");

  @ParameterizedTest
  @ValueSource(strings = {"TEXTFILE", "PARQUET"})
  void noChangeOfLayoutLosesRows(String format, @TempDir Path folder) {
    try (Session session = TestSessions.open(folder)) {
      rows(
          session,
          "CREATE TABLE t (a INT, b INT, s STRING) PARTITIONED BY (p INT) CLUSTERED BY (a) INTO 4 BUCKETS STORED AS "
              + format);
      for (String change :
          List.of(
              "INSERT INTO t " + ROWS,
              "ALTER TABLE t SET TBLPROPERTIES ('bucketing_version'='1')",
              "INSERT INTO t " + ROWS,
              "ALTER TABLE t REPLACE COLUMNS (b INT, a INT, s STRING) CASCADE",
              "ALTER TABLE t CLUSTERED BY (s, a) INTO 3 BUCKETS",
              "INSERT INTO t " + ROWS,
              "INSERT OVERWRITE TABLE t " + ROWS)) {
        rows(session, change);
        compareWithPlainCopy(session);
      }
    }
  }

  @Test
  void filesThatOnlyLookLikeBucketsAreRead(@TempDir Path folder) throws IOException {
    try (Session session = TestSessions.open(folder)) {
      String columns = " (a INT, b INT, s STRING, p INT) CLUSTERED BY ";
      rows(session, "CREATE TABLE t" + columns + "(a) INTO 4 BUCKETS");
      rows(session, "CREATE TABLE u" + columns + "(b) INTO 4 BUCKETS LOCATION '" + folder + "/u'");
      rows(session, "INSERT INTO t " + ROWS);
      rows(session, "INSERT INTO u " + ROWS);
      Path file = Files.writeString(folder.resolve("000000_0"), "3\u00011\u0001s1\u00011\n");
      rows(session, "LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE t");
      rows(session, "LOAD DATA LOCAL INPATH '" + folder + "/u' INTO TABLE t");
      assertThat(rows(session, "EXPLAIN SELECT b FROM t WHERE a = 3").toString())
          .contains("(6 files)");
      compareWithPlainCopy(session);
    }
  }

  private static void compareWithPlainCopy(Session session) {
    rows(session, "CREATE TEMPORARY TABLE plain AS SELECT * FROM t");
    for (String condition : CONDITIONS) {
      assertThat(rows(session, "SELECT * FROM t WHERE " + condition))
          .as(condition)
          .containsExactlyInAnyOrderElementsOf(
              rows(session, "SELECT * FROM plain WHERE " + condition));
    }
    List<String> sampled = new ArrayList<>();
    for (int bucket = 1; bucket <= 6; bucket++) {
      sampled.addAll(rows(session, "SELECT * FROM t TABLESAMPLE (BUCKET " + bucket + " OUT OF 6)"));
    }
    assertThat(sampled).containsExactlyInAnyOrderElementsOf(rows(session, "SELECT * FROM plain"));
    rows(session, "DROP TABLE plain");
  }
}
