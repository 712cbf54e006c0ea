package dev.skep.session;

import static dev.skep.session.TestSessions.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;
import dev.skep.storage.Stores;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Tables that several sessions use, or whose files others change.
class SharedTablesTest {
  @TempDir Path folder;

  @Test
  void anOverwriteOfWhatItReadLosesNoInsert() {
    int inserts = 25;
    try (Session inserter = TestSessions.open(folder);
        Session rewriter = TestSessions.open(folder)) {
      rows(inserter, "CREATE TABLE t (n INT)");
      CompletableFuture<Void> inserting =
          CompletableFuture.runAsync(
              () ->
                  IntStream.range(0, inserts)
                      .forEach(n -> rows(inserter, "INSERT INTO t VALUES (" + n + ")")));
      while (!inserting.isDone()) {
        try {
          rows(rewriter, "INSERT OVERWRITE TABLE t SELECT * FROM t");
        } catch (SkepException failure) {
          assertThat(failure.code()).isEqualTo(ErrorCode.WRITE_CONFLICT);
        }
      }
      inserting.join();
      assertThat(rows(rewriter, "SELECT count(*), count(DISTINCT n) FROM t"))
          .containsExactly(inserts + " | " + inserts);
    }
  }

  @Test
  void aTemporaryTableIsOneSessionsAndEndsWithIt() {
    try (Session other = TestSessions.open(folder)) {
      try (Session owner = TestSessions.open(folder)) {
        rows(owner, "CREATE TEMPORARY TABLE t AS SELECT 1 AS n");
        assertThat(rows(other, "SHOW TABLES")).isEmpty();
      }
      assertThat(folder.resolve("temporary")).isEmptyDirectory();
    }
  }

  @Test
  void aFailedWriteLeavesNoFile() {
    try (Session session = TestSessions.open(folder)) {
      assertThatThrownBy(() -> rows(session, "CREATE TABLE t AS SELECT 'a\\nb' AS text"))
          .isInstanceOf(SkepException.class);
      assertThat(folder.resolve("warehouse")).isEmptyDirectory();
    }
  }

  @Test
  void aPartitionWhoseFolderIsGoneIsAnErrorUntilItIsDropped() {
    try (Session session = TestSessions.open(folder)) {
      rows(
          session,
          "CREATE TABLE t PARTITIONED BY (p) AS SELECT * FROM (VALUES (1, 1), (2, 2)) v (n, p)");
      new Stores().delete(Location.of(folder.resolve("warehouse/t/p=1")));
      assertThatThrownBy(() -> rows(session, "SELECT * FROM t"))
          .hasMessageContaining("p=1 of a partition of default.t does not exist");
      assertThat(rows(session, "SELECT n FROM t WHERE p = 2")).containsExactly("2");
      rows(session, "MSCK REPAIR TABLE t SYNC PARTITIONS");
      assertThat(rows(session, "SELECT n FROM t")).containsExactly("2");
    }
  }
}
