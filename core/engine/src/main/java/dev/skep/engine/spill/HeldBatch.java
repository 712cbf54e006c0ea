package dev.skep.engine.spill;

import dev.skep.columns.vector.Batch;
import java.util.List;

/// A batch that is kept for later, in memory or on disk.
public sealed interface HeldBatch permits HeldBatch.InMemory, SpillFile.Block {
  int size();

  /// About the memory that its columns take once they are loaded.
  long bytes();

  /// The batch, for the calling thread.
  Batch load();

  static long rows(List<? extends HeldBatch> batches) {
    return batches.stream().mapToLong(HeldBatch::size).sum();
  }

  static long bytes(List<? extends HeldBatch> batches) {
    return batches.stream().mapToLong(HeldBatch::bytes).sum();
  }

  static List<Batch> load(List<? extends HeldBatch> batches) {
    return batches.stream().map(HeldBatch::load).toList();
  }

  record InMemory(Batch load, long bytes) implements HeldBatch {
    @Override
    public int size() {
      return load.size();
    }
  }
}
