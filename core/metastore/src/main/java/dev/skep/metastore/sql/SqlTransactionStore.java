package dev.skep.metastore.sql;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.metastore.CatalogEvent.Kind;
import dev.skep.metastore.Grant;
import dev.skep.metastore.TableName;
import dev.skep.metastore.transaction.Agent;
import dev.skep.metastore.transaction.CompactionQueue;
import dev.skep.metastore.transaction.LockEntry;
import dev.skep.metastore.transaction.LockPart;
import dev.skep.metastore.transaction.Operation;
import dev.skep.metastore.transaction.OwnTransactionStore;
import dev.skep.metastore.transaction.TableFolder;
import dev.skep.metastore.transaction.TransactionEntry;
import dev.skep.metastore.transaction.TransactionFailures;
import dev.skep.metastore.transaction.TransactionSnapshot;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/// Transactions in the metastore's database. What has run out of time ends when someone next looks,
/// so nothing needs to run in the background.
///
/// Only what files depend on waits for the disk: a write id, and the commit of a writer.
record SqlTransactionStore(Transactions database) implements OwnTransactionStore {
  /// Leaves room for all later ids in the 18 digits of a folder's name.
  private static final long HIGHEST_ADOPTED = 1_000_000_000_000_000L;

  @Override
  public boolean isWritable() {
    return database.isWritable();
  }

  @Override
  public CompactionQueue compactions() {
    return new SqlCompactionQueue(database);
  }

  @Override
  public long open(Agent agent, Kind kind, Duration life) {
    Function<Sql, Long> open = sql -> new TransactionRows(sql).open(agent, kind, life);
    return kind == Kind.COMPACTION ? database.change(open) : database.changeLightly(open);
  }

  @Override
  public void heartbeat(long transaction) {
    note(transaction, sql -> new TransactionRows(sql).renew(transaction));
  }

  @Override
  public void commit(long transaction) {
    commitAndTell(transaction);
  }

  private record Ending(long winner, Set<TableFolder> written) {}

  @Override
  public Set<TableFolder> commitAndTell(long transaction) {
    Function<Sql, Ending> commit = sql -> tryCommit(sql, transaction);
    Ending ending =
        database.use(sql -> new TransactionRows(sql).mayHaveFiles(transaction))
            ? database.change(commit)
            : database.changeLightly(commit);
    if (ending.winner() != 0) {
      throw TransactionFailures.conflict(transaction, ending.winner());
    }
    return ending.written();
  }

  private static Ending tryCommit(Sql sql, long transaction) {
    TransactionRows rows = new TransactionRows(sql);
    WriteIdRows writeIds = new WriteIdRows(sql);
    if (rows.isAborted(transaction).isEmpty()
        && writeIds.anyOf(transaction)
        && !writeIds.wasAborted(transaction)) {
      // A client asks again because it lost the answer.
      return new Ending(0, Set.of());
    }
    rows.requireOpen(transaction);
    long winner = new WriteSets(sql).latestConflict(transaction);
    if (winner != 0) {
      rows.abort(transaction);
      return new Ending(winner, Set.of());
    }
    return new Ending(0, rows.commit(transaction));
  }

  @Override
  public void abort(long transaction) {
    database.changeLightly(
        sql -> {
          TransactionRows rows = new TransactionRows(sql);
          if (!rows.isAborted(transaction)
              .orElseThrow(() -> TransactionFailures.notFound(transaction))) {
            rows.abort(transaction);
          }
          return true;
        });
  }

  @Override
  public List<TransactionEntry> transactions() {
    return readLatest(sql -> new TransactionRows(sql).all());
  }

  @Override
  public TransactionSnapshot snapshot() {
    return readLatest(sql -> new TransactionRows(sql).snapshot());
  }

  @Override
  public long writeId(long transaction, TableName table) {
    return database.change(
        sql -> {
          new TransactionRows(sql).requireOpen(transaction);
          WriteIdRows rows = new WriteIdRows(sql);
          return rows.of(transaction, table).orElseGet(() -> rows.next(transaction, table));
        });
  }

  @Override
  public long nextWriteId(long transaction, TableName table) {
    return database.change(
        sql -> {
          new TransactionRows(sql).requireOpen(transaction);
          return new WriteIdRows(sql).next(transaction, table);
        });
  }

  @Override
  public long lastWriteId(TableName table) {
    return database.use(sql -> new WriteIdRows(sql).last(table));
  }

  @Override
  public void adopt(TableName table, long lastWriteId, Collection<Long> aborted) {
    requireRoom(lastWriteId);
    database.change(
        sql -> {
          new WriteIdRows(sql).adopt(table, lastWriteId, aborted);
          return true;
        });
  }

  @Override
  public void skipPast(long transaction) {
    requireRoom(transaction);
    database.change(
        sql -> {
          Counter.TRANSACTION.raiseTo(sql, transaction);
          return true;
        });
  }

  @Override
  public ValidWriteIds validWriteIds(TableName table, TransactionSnapshot snapshot) {
    return database.read(sql -> new WriteIdRows(sql).valid(table, snapshot));
  }

  @Override
  public void wrote(
      long transaction, TableName table, Collection<String> partitions, Operation operation) {
    note(transaction, sql -> new WriteSets(sql).narrow(transaction, table, partitions, operation));
  }

  @Override
  public Grant lock(long transaction, Agent agent, List<LockPart> parts) {
    long lock =
        database.changeLightly(
            sql -> {
              new TransactionRows(sql).requireOpen(transaction);
              for (LockPart part : parts) {
                if (part.writes()) {
                  TableFolder folder = new TableFolder(part.tableName(), part.partition());
                  new WriteSets(sql).add(transaction, folder, part.operation());
                }
              }
              return new LockRows(sql).add(transaction, agent, parts, Long.MAX_VALUE);
            });
    return new Grant(lock, isHeld(lock));
  }

  @Override
  public long lockOutside(Agent agent, List<LockPart> parts, Duration life) {
    return database.change(
        sql ->
            new LockRows(sql).add(0, agent, parts, System.currentTimeMillis() + life.toMillis()));
  }

  @Override
  public boolean renewLock(long lock, Duration life) {
    return database.changeLightly(sql -> new LockRows(sql).renew(lock, life));
  }

  @Override
  public void unlock(long lock) {
    database.change(sql -> sql.update("DELETE FROM skep_locks WHERE id = ?", lock));
  }

  @Override
  public boolean isHeld(long lock) {
    return locks().stream()
        .filter(entry -> entry.id() == lock)
        .findFirst()
        .orElseThrow(() -> TransactionFailures.lockLost(lock))
        .isHeld();
  }

  @Override
  public List<LockEntry> locks() {
    return readLatest(sql -> new LockRows(sql).all());
  }

  @Override
  public boolean catchUp(long transaction, Collection<TableName> tables) {
    note(transaction, sql -> new TransactionRows(sql).catchUp(transaction));
    return true;
  }

  @Override
  public long latestConflict(long transaction) {
    return database.use(sql -> new WriteSets(sql).latestConflict(transaction));
  }

  @Override
  public Map<Long, Set<TableFolder>> leftovers() {
    return readLatest(
        sql -> {
          TransactionRows rows = new TransactionRows(sql);
          Map<Long, Set<TableFolder>> left = new TreeMap<>();
          rows.snapshot().aborted().stream()
              .filter(rows::mayHaveFiles)
              .forEach(id -> left.put(id, new WriteSets(sql).of(id)));
          return left;
        });
  }

  @Override
  public void forget(long transaction) {
    database.changeLightly(
        sql -> {
          new TransactionRows(sql).forget(transaction);
          return true;
        });
  }

  private static void requireRoom(long id) {
    if (id > HIGHEST_ADOPTED) {
      throw new SkepException(
          ErrorCode.LIMIT_EXCEEDED,
          "The id %d is too high for a write or transaction, which may have at most %d"
              .formatted(id, HIGHEST_ADOPTED));
    }
  }

  /// Changes something about a transaction that must be open.
  private void note(long transaction, Consumer<Sql> work) {
    database.changeLightly(
        sql -> {
          new TransactionRows(sql).requireOpen(transaction);
          work.accept(sql);
          return true;
        });
  }

  private <T> T readLatest(Function<Sql, T> work) {
    if (database.isWritable()
        && database.use(sql -> new TransactionRows(sql).anythingHasExpired())) {
      database.change(
          sql -> {
            new TransactionRows(sql).expire();
            return true;
          });
    }
    return database.read(work);
  }
}
