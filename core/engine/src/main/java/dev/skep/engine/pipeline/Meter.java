package dev.skep.engine.pipeline;

import dev.skep.columns.vector.Batch;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// Counts one plan step's rows and time. Safe for several threads.
public final class Meter {
  private final LongAdder rows = new LongAdder();
  private final LongAdder nanos = new LongAdder();

  public long rows() {
    return rows.sum();
  }

  public long nanos() {
    return nanos.sum();
  }

  void count(@Nullable Batch batch) {
    if (batch != null) {
      rows.add(batch.size());
    }
  }

  /// Adds the time since `start`, and gives the present time.
  long lap(long start) {
    long now = System.nanoTime();
    nanos.add(now - start);
    return now;
  }
}
