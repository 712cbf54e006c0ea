package dev.skep.engine.spill;

import dev.skep.columns.memory.Reservation;
import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.pipeline.Batches;
import java.util.List;

/// Keeps batches in memory while the budget can spare it, and from then on on disk. Safe for
/// several threads.
public final class BatchStore implements AutoCloseable {
  private final List<DataType> types;
  private final Reservation memory;
  private final SpillFile file;

  /// @param purpose completes "not enough memory for …"
  public BatchStore(List<DataType> types, Workspace workspace, String purpose) {
    this.types = types;
    this.memory = workspace.memory().reserve(purpose);
    this.file = new SpillFile(workspace.disk(), purpose);
  }

  public HeldBatch keep(Batch batch) {
    if (file.isEmpty()) {
      Batch compact = Batches.compact(types, batch);
      long bytes = compact.retainedBytes();
      if (memory.tryGrow(bytes)) {
        return new HeldBatch.InMemory(compact, bytes);
      }
    }
    return file.write(batch);
  }

  /// Whether all batches are in memory, and this much more has been reserved beside them.
  public boolean tryToWorkInMemory(long moreBytes) {
    return file.isEmpty() && memory.tryGrow(moreBytes);
  }

  @Override
  public void close() {
    memory.close();
    file.close();
  }
}
