package dev.skep.engine.pipeline;

import dev.skep.columns.vector.Batch;
import java.util.Collections;
import java.util.Iterator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Reads units that are given as iterators.
final class BatchReader implements Source.Reader {
  private final IntFunction<Iterator<Batch>> units;
  private final Runnable release;
  private Iterator<Batch> batches = Collections.emptyIterator();

  BatchReader(IntFunction<Iterator<Batch>> units, Runnable release) {
    this.units = units;
    this.release = release;
  }

  @Override
  public void open(int unit) {
    batches = Collections.emptyIterator();
    batches = units.apply(unit);
  }

  @Override
  public @Nullable Batch next() {
    return batches.hasNext() ? batches.next() : null;
  }

  @Override
  public void close() {
    release.run();
  }
}
