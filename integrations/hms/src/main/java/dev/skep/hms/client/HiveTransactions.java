package dev.skep.hms.client;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.hms.structs.LockStructs;
import dev.skep.hms.structs.SnapshotStructs;
import dev.skep.metastore.Backoff;
import dev.skep.metastore.Grant;
import dev.skep.metastore.Machine;
import dev.skep.metastore.TableName;
import dev.skep.metastore.transaction.Agent;
import dev.skep.metastore.transaction.CompactionQueue;
import dev.skep.metastore.transaction.LockEntry;
import dev.skep.metastore.transaction.LockPart;
import dev.skep.metastore.transaction.Operation;
import dev.skep.metastore.transaction.TransactionEntry;
import dev.skep.metastore.transaction.TransactionFailures;
import dev.skep.metastore.transaction.TransactionSnapshot;
import dev.skep.metastore.transaction.TransactionStore;
import dev.skep.metastore.transaction.ValidWriteIds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.hadoop.hive.metastore.api.AbortTxnRequest;
import org.apache.hadoop.hive.metastore.api.AddDynamicPartitions;
import org.apache.hadoop.hive.metastore.api.AllocateTableWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.CheckLockRequest;
import org.apache.hadoop.hive.metastore.api.CommitTxnRequest;
import org.apache.hadoop.hive.metastore.api.GetValidWriteIdsRequest;
import org.apache.hadoop.hive.metastore.api.HeartbeatRequest;
import org.apache.hadoop.hive.metastore.api.LockComponent;
import org.apache.hadoop.hive.metastore.api.LockRequest;
import org.apache.hadoop.hive.metastore.api.LockResponse;
import org.apache.hadoop.hive.metastore.api.LockState;
import org.apache.hadoop.hive.metastore.api.LockType;
import org.apache.hadoop.hive.metastore.api.NoSuchLockException;
import org.apache.hadoop.hive.metastore.api.NoSuchTxnException;
import org.apache.hadoop.hive.metastore.api.OpenTxnRequest;
import org.apache.hadoop.hive.metastore.api.ReplTblWriteIdStateRequest;
import org.apache.hadoop.hive.metastore.api.SeedTxnIdRequest;
import org.apache.hadoop.hive.metastore.api.ShowLocksRequest;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.Client;
import org.apache.hadoop.hive.metastore.api.TxnAbortedException;
import org.apache.hadoop.hive.metastore.api.TxnState;
import org.apache.hadoop.hive.metastore.api.TxnType;
import org.jspecify.annotations.Nullable;

/// The transactions of a metastore service, Hive's or Skep's, through Hive's calls.
public final class HiveTransactions implements TransactionStore {
  /// Hive calls the ids that it has skipped open for a while, a second by default.
  private static final Duration GAP_TIME = Duration.ofSeconds(30);

  private final Endpoints endpoints;

  /// Whether the server is older than Hive 4, once that is known.
  private volatile @Nullable Boolean isOld;

  public HiveTransactions(Endpoints endpoints) {
    this.endpoints = endpoints;
  }

  @Override
  public boolean isWritable() {
    return !endpoints.isReadOnly();
  }

  @Override
  public CompactionQueue compactions() {
    return new HiveCompactions(endpoints);
  }

  @Override
  public long open(Agent agent, TransactionStore.Kind kind, Duration life) {
    OpenTxnRequest request = new OpenTxnRequest(1, agent.user(), LockStructs.hostAndProcess(agent));
    request.setAgentInfo(agent.info());
    request.setTxn_type(
        kind == TransactionStore.Kind.COMPACTION ? TxnType.COMPACTION : TxnType.DEFAULT);
    return endpoints.call(client -> client.open_txns(request)).getTxn_ids().getFirst();
  }

  @Override
  public void heartbeat(long transaction) {
    HeartbeatRequest request = new HeartbeatRequest();
    request.setTxnid(transaction);
    run(transaction, client -> client.heartbeat(request));
  }

  @Override
  public void commit(long transaction) {
    CommitTxnRequest request = new CommitTxnRequest(transaction);
    // Otherwise Hive 4 relies on locks, and looks for no conflict.
    request.setExclWriteEnabled(false);
    run(transaction, client -> client.commit_txn(request));
  }

  @Override
  public void abort(long transaction) {
    run(transaction, client -> client.abort_txn(new AbortTxnRequest(transaction)));
  }

  @Override
  public List<TransactionEntry> transactions() {
    return endpoints.call(Client::get_open_txns_info).getOpen_txns().stream()
        .map(
            info ->
                new TransactionEntry(
                    info.getId(),
                    info.getState() == TxnState.ABORTED,
                    LockStructs.agent(
                        info.getUser(), info.getHostname(), info.getAgentInfo(), info.getUser()),
                    info.getStartedTime(),
                    info.getLastHeartbeatTime()))
        .sorted(Comparator.comparingLong(TransactionEntry::id))
        .toList();
  }

  @Override
  public TransactionSnapshot snapshot() {
    return SnapshotStructs.fromStruct(endpoints.call(Client::get_open_txns));
  }

  @Override
  public long writeId(long transaction, TableName table) {
    AllocateTableWriteIdsRequest request =
        new AllocateTableWriteIdsRequest(table.database(), table.table());
    request.setTxnIds(List.of(transaction));
    return call(transaction, client -> client.allocate_table_write_ids(request))
        .getTxnToWriteIds()
        .getFirst()
        .getWriteId();
  }

  @Override
  public ValidWriteIds validWriteIds(TableName table, TransactionSnapshot snapshot) {
    GetValidWriteIdsRequest request = new GetValidWriteIdsRequest(List.of(table.toString()));
    request.setValidTxnList(SnapshotStructs.toText(snapshot));
    return SnapshotStructs.fromStruct(
        endpoints
            .call(client -> client.get_valid_write_ids(request))
            .getTblValidWriteIds()
            .getFirst(),
        snapshot);
  }

  @Override
  public void wrote(
      long transaction, TableName table, Collection<String> partitions, Operation operation) {
    AddDynamicPartitions request =
        new AddDynamicPartitions(
            transaction,
            writeId(transaction, table),
            table.database(),
            table.table(),
            List.copyOf(partitions));
    request.setOperationType(LockStructs.toStruct(operation));
    run(transaction, client -> client.add_dynamic_partitions(request));
  }

  @Override
  public Grant lock(long transaction, Agent agent, List<LockPart> parts) {
    List<LockComponent> components = new ArrayList<>();
    for (LockPart part : parts) {
      LockComponent component = LockStructs.toStruct(part);
      if (part.writes()) {
        // Hive notes the write id with the lock. Its cleaner and its materialized views rely on
        // that.
        writeId(transaction, part.tableName());
      }
      if (part.mode() == LockPart.Mode.EXCL_WRITE && isOld(transaction)) {
        component.setType(LockType.SHARED_WRITE);
      }
      components.add(component);
    }
    LockRequest request = new LockRequest(components, agent.user(), agent.host());
    request.setTxnid(transaction);
    request.setAgentInfo(agent.info());
    LockResponse response = call(transaction, client -> client.lock(request));
    return new Grant(response.getLockid(), response.getState() == LockState.ACQUIRED);
  }

  /// Hive 3 has no EXCL_WRITE, and its SHARED_WRITE means the same.
  private boolean isOld(long transaction) {
    Boolean known = isOld;
    if (known == null) {
      known = latestConflict(transaction).isEmpty();
      isOld = known;
    }
    return known;
  }

  private Optional<Long> latestConflict(long transaction) {
    return endpoints.callIfKnown(client -> client.get_latest_txnid_in_conflict(transaction));
  }

  @Override
  public boolean isHeld(long lock) {
    return endpoints.call(
        client -> {
          try {
            return client.check_lock(new CheckLockRequest(lock)).getState() == LockState.ACQUIRED;
          } catch (NoSuchLockException | NoSuchTxnException | TxnAbortedException gone) {
            throw TransactionFailures.lockLost(lock);
          }
        });
  }

  @Override
  public List<LockEntry> locks() {
    return LockStructs.fromElements(
        endpoints.call(client -> client.show_locks(new ShowLocksRequest())).getLocks());
  }

  /// Hive judges conflicts from a transaction's start, and the write ids were given before the
  /// wait.
  @Override
  public boolean catchUp(long transaction, Collection<TableName> tables) {
    if (latestConflict(transaction).orElse(0L) > 0) {
      return false;
    }
    TransactionSnapshot now = snapshot();
    for (TableName table : tables) {
      ValidWriteIds valid = validWriteIds(table, now);
      if (valid.anyCommitted(writeId(transaction, table), valid.highWater())) {
        return false;
      }
    }
    return true;
  }

  /// Only the call of Hive's replication takes aborted ids. Hive ignores it for a table that has
  /// ids.
  @Override
  public void adopt(TableName table, long lastWriteId, Collection<Long> aborted) {
    if (hasAdopted(table, lastWriteId, aborted)) {
      return;
    }
    // Once any id of a table has a transaction, as aborted ones do, Hive takes the highest of those
    // for
    // the table's last. So the last id is given a transaction too.
    boolean ownsLast = !aborted.isEmpty() && !aborted.contains(lastWriteId);
    String ids =
        SnapshotStructs.toText(
            table, ownsLast ? lastWriteId - 1 : lastWriteId, new TreeSet<>(aborted));
    ReplTblWriteIdStateRequest request =
        new ReplTblWriteIdStateRequest(
            ids, System.getProperty("user.name"), Machine.name(), table.database(), table.table());
    endpoints.run(client -> client.repl_tbl_writeid_state(request));
    if (ownsLast) {
      long transaction = openOwn();
      writeId(transaction, table);
      commit(transaction);
    }
    if (!hasAdopted(table, lastWriteId, List.of())) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "%s has been written, so Hive's metastore cannot give it folders with higher write ids; make a new table on those folders"
              .formatted(table));
    }
  }

  private long openOwn() {
    return open(
        Agent.ofThisProcess(System.getProperty("user.name"), ""),
        TransactionStore.Kind.STATEMENT,
        Duration.ZERO);
  }

  private boolean hasAdopted(TableName table, long lastWriteId, Collection<Long> aborted) {
    ValidWriteIds known = validWriteIds(table, snapshot());
    return known.highWater() >= lastWriteId && known.aborted().containsAll(aborted);
  }

  @Override
  public void skipPast(long transaction) {
    if (transaction > snapshot().highWater()) {
      endpoints.run(client -> client.seed_txn_id(new SeedTxnIdRequest(transaction + 1)));
      // Hive's high-water mark moves only with the next transaction.
      commit(openOwn());
      Backoff backoff = new Backoff();
      while (backoff.waited().compareTo(GAP_TIME) < 0 && !snapshot().isCommitted(transaction)) {
        backoff.pause();
      }
    }
  }

  private void run(long transaction, Endpoints.Action action) {
    call(
        transaction,
        client -> {
          action.on(client);
          return true;
        });
  }

  private <T> T call(long transaction, Endpoints.Call<T> call) {
    return endpoints.call(
        client -> {
          try {
            return call.on(client);
          } catch (NoSuchTxnException _) {
            throw TransactionFailures.notFound(transaction);
          } catch (TxnAbortedException e) {
            String reason = String.valueOf(e.getMessage());
            throw reason.contains("write conflict")
                ? new SkepException(ErrorCode.WRITE_CONFLICT, reason, e)
                : TransactionFailures.aborted(transaction);
          }
        });
  }
}
