package dev.skep.hms.client;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.hms.structs.CompactionStructs;
import dev.skep.hms.structs.LockStructs;
import dev.skep.metastore.TableName;
import dev.skep.metastore.transaction.Compaction;
import dev.skep.metastore.transaction.CompactionQueue;
import dev.skep.metastore.transaction.TableFolder;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.AbortCompactionRequest;
import org.apache.hadoop.hive.metastore.api.AbortCompactionResponseElement;
import org.apache.hadoop.hive.metastore.api.CompactionInfoStruct;
import org.apache.hadoop.hive.metastore.api.CompactionRequest;
import org.apache.hadoop.hive.metastore.api.CompactionResponse;
import org.apache.hadoop.hive.metastore.api.FindNextCompactRequest;
import org.apache.hadoop.hive.metastore.api.ShowCompactRequest;

/// The compactions of a metastore service, through the calls that Hive's own workers make.
record HiveCompactions(Endpoints endpoints) implements CompactionQueue {
  @Override
  public Receipt request(TableFolder folder, Compaction.Type type, String initiator, String pool) {
    CompactionRequest request =
        new CompactionRequest(
            folder.table().database(), folder.table().table(), CompactionStructs.toStruct(type));
    request.setPartitionname(LockStructs.orNull(folder.partition()));
    request.setInitiatorId(initiator);
    request.setPoolName(pool);
    CompactionResponse response = endpoints.call(client -> client.compact2(request));
    return new Receipt(response.getId(), response.isAccepted());
  }

  @Override
  public List<Compaction> all() {
    return show(new ShowCompactRequest()).toList();
  }

  /// Hive 3 gives those of all tables.
  @Override
  public List<Compaction> of(TableName table) {
    ShowCompactRequest request = new ShowCompactRequest();
    request.setDbName(table.database());
    request.setTbName(table.table());
    return show(request).filter(compaction -> compaction.folder().table().equals(table)).toList();
  }

  private Stream<Compaction> show(ShowCompactRequest request) {
    return endpoints.call(client -> client.show_compact(request)).getCompacts().stream()
        .map(CompactionStructs::fromElement)
        .sorted(Comparator.comparingLong(Compaction::id));
  }

  @Override
  public boolean claim(Compaction compaction, String worker) {
    if (!CompactionQueue.isSkeps(compaction)) {
      return false;
    }
    FindNextCompactRequest request = new FindNextCompactRequest();
    request.setWorkerId(worker);
    request.setPoolName(compaction.request().pool());
    // If it gives a later request for the folder, that one ends as a dead worker's does.
    return endpoints
        .callIfKnown(client -> client.find_next_compact2(request))
        .filter(next -> next.isSetCi() && next.getCi().getId() == compaction.id())
        .isPresent();
  }

  @Override
  public void begin(Compaction compaction, long transaction, long highestWriteId) {
    CompactionInfoStruct info = CompactionStructs.toInfo(compaction);
    info.setHighestWriteId(highestWriteId);
    endpoints.run(client -> client.update_compactor_state(info, transaction));
  }

  @Override
  public void markCompacted(Compaction compaction) {
    endpoints.run(client -> client.mark_compacted(CompactionStructs.toInfo(compaction)));
  }

  @Override
  public void markCleaned(Compaction compaction) {
    CompactionInfoStruct info = CompactionStructs.toInfo(compaction);
    try {
      end(compaction, client -> client.mark_cleaned(info));
    } catch (SkepException e) {
      if (info.isSetPartitionname() || e.code() != ErrorCode.METASTORE_FAILED) {
        throw e;
      }
      // Hive 4.0 on PostgreSQL fails for want of a name. With an empty one it ends the compaction,
      // and only keeps the table's aborted transactions on its list.
      info.setPartitionname("");
      end(compaction, client -> client.mark_cleaned(info));
    }
  }

  @Override
  public void markFailed(Compaction compaction, String error) {
    CompactionInfoStruct info = CompactionStructs.toInfo(compaction);
    info.setErrorMessage(error);
    end(compaction, client -> client.mark_failed(info));
  }

  /// Hive refuses the second of two who end one compaction at the same moment.
  private void end(Compaction compaction, Endpoints.Action call) {
    try {
      endpoints.run(call);
    } catch (SkepException e) {
      if (e.code() != ErrorCode.METASTORE_FAILED
          || of(compaction.folder().table()).stream()
              .anyMatch(now -> now.id() == compaction.id() && !now.state().hasEnded())) {
        throw e;
      }
    }
  }

  @Override
  public boolean abort(long id) {
    AbortCompactionResponseElement answer =
        endpoints
            .call(client -> client.abort_Compactions(new AbortCompactionRequest(List.of(id))))
            .getAbortedcompacts()
            .get(id);
    return answer != null && "Success".equals(answer.getStatus());
  }
}
