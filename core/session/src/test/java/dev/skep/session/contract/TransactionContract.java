package dev.skep.session.contract;

import static dev.skep.session.TestSessions.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.metastore.Backoff;
import dev.skep.metastore.Machine;
import dev.skep.metastore.TableName;
import dev.skep.metastore.transaction.Agent;
import dev.skep.metastore.transaction.Compaction;
import dev.skep.metastore.transaction.LockPart;
import dev.skep.metastore.transaction.Operation;
import dev.skep.metastore.transaction.TransactionStore;
import dev.skep.metastore.transaction.ValidWriteIds;
import dev.skep.session.Session;
import dev.skep.storage.Storage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// What transactions and compaction promise with any metastore, which a subclass supplies through
/// the settings. Each test makes a database with a new name.
///
/// `-Dkills=100` kills that many writers.
@Timeout(900)
public abstract class TransactionContract {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Site site;
  private TableName table;
  private TransactionStore store;

  protected abstract Map<String, String> settings();

  /// The URL of a folder that holds nothing.
  protected abstract String newFolder();

  @BeforeEach
  void openSite(@TempDir Path local) {
    site = new Site(local, settings(), newFolder());
    site.run(
        "ALTER DATABASE %s SET MANAGEDLOCATION '%s'"
            .formatted(site.database(), site.folderOf("managed")));
    table = new TableName(site.database(), "t");
    store = site.session().warehouse().tables().metastore().transactions();
  }

  @AfterEach
  void closeSite() {
    site.close();
  }

  private void createTable() {
    site.run("CREATE TRANSACTIONAL TABLE t (n INT) STORED AS ORC");
    site.run("INSERT INTO t VALUES (1), (2)");
  }

  /// A transaction of some other client, which has asked for its lock.
  private long begin(Operation operation) {
    Agent agent = new Agent("tester", "elsewhere", "", "tester");
    long id = store.open(agent, TransactionStore.Kind.STATEMENT, Duration.ofMinutes(5));
    store.lock(id, agent, List.of(LockPart.of(table, operation)));
    return id;
  }

  /// Without the ids of compactions.
  private List<String> folders(String path) {
    return site
        .store()
        .list(site.folderOf("managed/" + path), name -> !Storage.isHidden(name))
        .orElseThrow()
        .folders()
        .stream()
        .map(folder -> folder.name().replaceAll("_v\\d+|(?<=_)0+(?=\\d)", ""))
        .sorted()
        .toList();
  }

  private static void eventually(Runnable check) {
    Backoff backoff = new Backoff();
    while (backoff.waited().compareTo(PATIENCE) < 0) {
      try {
        check.run();
        return;
      } catch (AssertionError _) {
        backoff.pause();
      }
    }
    check.run();
  }

  @Test
  void compactsAndCleansUnasked() {
    createTable();
    for (int i = 0; i < 5; i++) {
      site.run("UPDATE t SET n = n + 10");
    }
    eventually(() -> assertThat(folders("t")).containsExactly("base_6"));
    eventually(
        () ->
            assertThat(site.run("SHOW COMPACTIONS t"))
                .singleElement()
                .asString()
                .contains("MAJOR | succeeded"));
    assertThat(site.run("SELECT n FROM t")).containsExactly("51", "52");
  }

  @Test
  void keepsFilesForEarlierReadersAndLeavesOpenWritesOut() {
    createTable();
    site.run("DELETE FROM t WHERE n = 1");
    long open = begin(Operation.INSERT);
    assertThat(store.writeId(open, table)).isEqualTo(3);
    site.run("INSERT INTO t VALUES (4)");
    site.run("ALTER TABLE t COMPACT 'major' AND WAIT");
    assertThat(site.run("SELECT n FROM t")).containsExactlyInAnyOrder("2", "4");
    assertThat(folders("t"))
        .containsExactly("base_2", "delete_delta_2_2_0", "delta_1_1_0", "delta_4_4_0");
    store.commit(open);
    eventually(() -> assertThat(folders("t")).containsExactly("base_2", "delta_4_4_0"));
  }

  @Test
  void cleansThoughAProcessDiedBeforeItAskedForALock() {
    createTable();
    site.run("DELETE FROM t WHERE n = 1");
    String process = "skep %d@%s".formatted(Integer.MAX_VALUE, Machine.identity());
    Agent dead = new Agent("tester", "long".repeat(30), process + " a query", "tester");
    long left = store.open(dead, TransactionStore.Kind.STATEMENT, Duration.ofMinutes(5));
    site.run("ALTER TABLE t COMPACT 'major' AND WAIT");
    eventually(() -> assertThat(folders("t")).containsExactly("base_2"));
    assertThat(store.snapshot().open()).doesNotContain(left);
  }

  @Test
  void letsSeveralEndOneCompactionAtOnce() throws Exception {
    createTable();
    site.run("DELETE FROM t WHERE n = 1");
    long reader = begin(Operation.READ);
    site.run("ALTER TABLE t COMPACT 'major' AND WAIT");
    Compaction waiting = store.compactions().of(table).getFirst();
    Callable<Object> end = Executors.callable(() -> store.compactions().markCleaned(waiting));
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Object> ended : threads.invokeAll(Collections.nCopies(8, end))) {
        ended.get();
      }
    } finally {
      store.commit(reader);
    }
    assertThat(store.compactions().of(table))
        .filteredOn(compaction -> compaction.id() == waiting.id())
        .extracting(Compaction::state)
        .containsExactly(Compaction.State.SUCCEEDED);
  }

  @Test
  void removesWhatAnAbortedWriteLeft() {
    createTable();
    long aborted = begin(Operation.INSERT);
    store.writeId(aborted, table);
    site.run(
        "dfs -cp %s %s"
            .formatted(
                site.folderOf("managed/t/delta_0000001_0000001_0000"),
                site.folderOf("managed/t/delta_0000002_0000002_0000")));
    site.run("ABORT TRANSACTIONS " + aborted);
    assertThatThrownBy(() -> store.commit(aborted)).hasMessageContaining("aborted");
    assertThat(site.run("SELECT count(*) FROM t")).containsExactly("2");
    site.run("INSERT INTO t VALUES (3)");
    eventually(() -> assertThat(folders("t")).containsExactly("delta_1_1_0", "delta_3_3_0"));
  }

  @Test
  void waitsForALockUntilItsHolderIsAborted() throws Exception {
    createTable();
    long holder = begin(Operation.UPDATE);
    site.run("INSERT INTO t VALUES (3)");
    assertThat(site.run("SHOW TRANSACTIONS"))
        .anyMatch(row -> row.startsWith(holder + " | OPEN | "));
    try (Session other = site.newSession()) {
      rows(other, "SET skep.lock.timeout=100ms");
      assertThatThrownBy(() -> rows(other, "DELETE FROM t"))
          .hasMessageContaining("Gave up waiting for a lock");
      rows(other, "RESET skep.lock.timeout");
      Future<List<String>> waiter =
          CompletableFuture.supplyAsync(() -> rows(other, "DELETE FROM t WHERE n > 1"));
      eventually(
          () ->
              assertThat(site.run("SHOW LOCKS t"))
                  .satisfiesExactly(
                      first ->
                          assertThat(first)
                              .contains("ACQUIRED", "EXCL_WRITE | " + holder, "elsewhere"),
                      second -> assertThat(second).contains("WAITING")));
      site.run("ABORT TRANSACTIONS " + holder);
      waiter.get();
    }
    assertThat(site.run("SELECT n FROM t")).containsExactly("1");
  }

  @Test
  void refusesTheSecondOfTwoWritersThatRemoveRows() {
    createTable();
    long first = begin(Operation.UPDATE);
    long second = begin(Operation.DELETE);
    store.commit(first);
    assertThatThrownBy(() -> store.commit(second)).hasMessageContaining("write conflict");
  }

  @Test
  void keepsWriteIdsThroughRenameAndUndo() {
    site.run(
        "CREATE TRANSACTIONAL TABLE old PARTITIONED BY (p) STORED AS ORC AS SELECT 1 AS n, 1 AS p");
    site.run("UPDATE old SET n = 2");
    site.run("ALTER TABLE old RENAME TO t");
    site.run("UPDATE t SET n = n + 1");
    site.run("DROP TABLE t");
    site.run("UNDO TABLE t");
    site.run("UPDATE t SET n = n + 1");
    assertThat(site.run("SELECT * FROM t")).containsExactly("4 | 1");
    assertThat(site.run("SHOW TBLPROPERTIES t")).noneMatch(row -> row.contains("write.ids"));
  }

  @Test
  void takesOverIdsFromElsewhere() {
    site.run("CREATE TRANSACTIONAL TABLE t (n INT) STORED AS ORC");
    long foreign = store.snapshot().highWater() + 1000;
    store.adoptCompactions(List.of(foreign));
    store.adopt(table, 40, List.of(7L));
    store.adopt(table, 20, List.of());
    ValidWriteIds valid = store.validWriteIds(table, store.snapshot());
    assertThat(valid.highWater()).isEqualTo(40);
    assertThat(valid.uncommitted()).containsExactly(7L);
    assertThat(valid.isVisible(foreign)).isTrue();
  }

  @Test
  void transfersKeepTheTotal() throws Exception {
    try (Transfers transfers = new Transfers(site)) {
      transfers.meanwhile(Bank::compact);
      transfers.inThreads(3, 4);
      transfers.finish();
    }
  }

  @Test
  @Tag("slow")
  void transfersKeepTheTotalThoughWritersAreKilled() throws Exception {
    try (Transfers transfers = new Transfers(site)) {
      transfers.inDoomedProcesses(2, Integer.getInteger("kills", 4) / 2);
      transfers.finish();
    }
    site.run("UPDATE accounts SET moves = 0");
    site.run("ALTER TABLE accounts COMPACT 'major' AND WAIT");
    for (String branch : List.of("accounts/branch=0", "accounts/branch=1")) {
      eventually(() -> assertThat(folders(branch)).singleElement().asString().startsWith("base_"));
    }
    assertThat(site.run("SHOW LOCKS accounts")).isEmpty();
  }
}
