package dev.skep.metastore.transaction;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.metastore.TableName;
import java.time.Duration;
import java.util.Collection;
import java.util.List;

/// The transactions, write ids and locks of Hive's transactional tables, by Hive's rules. A
/// statement uses them through a [Transaction]. Safe for several threads.
///
/// A call about a transaction that is no longer open fails with TRANSACTION_ABORTED or
/// TRANSACTION_NOT_FOUND.
public interface TransactionStore {
  enum Kind {
    STATEMENT,
    /// Its id is in the names of the folders that it writes.
    COMPACTION
  }

  /// False if the metastore was opened for reading only. Readers then open no transaction.
  boolean isWritable();

  CompactionQueue compactions();

  /// @param life how long it lasts without a heartbeat, unless a server decides that
  long open(Agent agent, Kind kind, Duration life);

  void heartbeat(long transaction);

  /// Ends its locks too, as [#abort] does.
  ///
  /// @throws SkepException with WRITE_CONFLICT, having aborted it, if it removes rows from a folder
  ///   from which another has removed some since it began
  void commit(long transaction);

  void abort(long transaction);

  /// Oldest first, readers included.
  List<TransactionEntry> transactions();

  TransactionSnapshot snapshot();

  /// The same each time that it is asked for.
  long writeId(long transaction, TableName table);

  ValidWriteIds validWriteIds(TableName table, TransactionSnapshot snapshot);

  /// Narrows what a transaction's lock said about a table to the partitions that it has written.
  void wrote(long transaction, TableName table, Collection<String> partitions, Operation operation);

  /// @param isHeld false if it has to be waited for
  record Grant(long lock, boolean isHeld) {}

  /// Asks for a lock, without waiting.
  Grant lock(long transaction, Agent agent, List<LockPart> parts);

  boolean isHeld(long lock);

  /// Oldest first.
  List<LockEntry> locks();

  /// Lets a transaction that holds its locks and has written nothing work from a snapshot that is
  /// taken after this call.
  ///
  /// @param tables those that it will write
  /// @return false if others have written them meanwhile in a way that only a new transaction may
  ///   follow
  boolean catchUp(long transaction, Collection<TableName> tables);

  /// Takes over the history of a table whose files were written under another metastore. It never
  /// lowers the table's last write id. Nobody may be writing the table.
  void adopt(TableName table, long lastWriteId, Collection<Long> aborted);

  /// Makes sure that the next transaction has a higher id than this one.
  void skipPast(long transaction);

  /// Makes another metastore's compactions count as committed.
  ///
  /// @param compactions their transactions, as the names of their folders tell
  default void adoptCompactions(Collection<Long> compactions) {
    compactions.stream().max(Long::compare).ifPresent(this::skipPast);
    TransactionSnapshot now = snapshot();
    for (long id : compactions) {
      if (!now.isCommitted(id)) {
        throw new SkepException(
            ErrorCode.WRITE_CONFLICT,
            "A folder's name ends in _v%07d, and this metastore's transaction of that id is open or aborted; try again when SHOW TRANSACTIONS no longer lists it"
                .formatted(id));
      }
    }
  }

  /// Aborts the transactions whose processes are known to have died, without waiting for their time
  /// to run out.
  default void abortDead() {
    transactions().stream()
        .filter(entry -> !entry.aborted() && entry.agent().isDead())
        .forEach(entry -> abandon(entry.id()));
  }

  /// Aborts a transaction unless it has ended.
  default void abandon(long transaction) {
    try {
      abort(transaction);
    } catch (SkepException e) {
      if (!TransactionFailures.saysEnded(e)) {
        throw e;
      }
    }
  }
}
