package dev.skep.engine.pipeline;

import dev.skep.columns.vector.Batch;
import dev.skep.engine.spill.BatchStore;
import dev.skep.engine.spill.HeldBatch;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Keeps a pipeline's first rows, in order, for the pipelines that follow it.
public final class RowBuffer implements Sink {
  private final long wanted;
  private final BatchStore store;
  private final List<Unit> units = new ArrayList<>();

  /// The first unit that has not ended, and the rows before it.
  private int head;

  private long rowsBeforeHead;

  /// The first unit of which no more rows are wanted.
  private volatile int satisfiedFrom = Integer.MAX_VALUE;

  private static final class Unit {
    final List<HeldBatch> batches = new ArrayList<>();
    long rows;
    boolean ended;
  }

  /// @param wanted the number of rows after which the pipeline may stop
  /// @param store is closed with the buffer
  public RowBuffer(long wanted, BatchStore store) {
    this.wanted = wanted;
    this.store = store;
  }

  /// Gives up all rows. Their memory stays reserved.
  public synchronized List<HeldBatch> drain() {
    List<HeldBatch> batches = new ArrayList<>();
    units.forEach(unit -> batches.addAll(unit.batches));
    units.clear();
    return batches;
  }

  /// The rows from `offset` up to the wanted number.
  public Source source(long offset) {
    List<Supplier<Batch>> slices = new ArrayList<>();
    return Source.of(
        () -> {
          if (slices.isEmpty()) {
            slices.addAll(slices(offset));
          }
          return slices.size();
        },
        unit -> List.of(slices.get(unit).get()).iterator());
  }

  @Override
  public Writer newWriter() {
    return new Writer() {
      @Override
      public void accept(int unit, Batch batch) {
        record(unit, store.keep(batch));
      }

      @Override
      public void endUnit(int unit) {
        record(unit, null);
      }
    };
  }

  @Override
  public boolean isSatisfied(int unit) {
    return unit >= satisfiedFrom || wanted == 0;
  }

  @Override
  public synchronized void close() {
    units.forEach(unit -> unit.batches.clear());
    store.close();
  }

  private synchronized List<Supplier<Batch>> slices(long offset) {
    List<Supplier<Batch>> slices = new ArrayList<>();
    long position = 0;
    for (Unit unit : units) {
      for (int i = 0; i < unit.batches.size(); i++) {
        int index = i;
        int size = unit.batches.get(i).size();
        int from = Math.clamp(offset - position, 0, size);
        int to = Math.clamp(wanted - position, 0, size);
        if (from < to) {
          slices.add(() -> unit.batches.get(index).load().slice(from, to - from));
        }
        position += size;
      }
    }
    return slices;
  }

  /// @param batch absent at the unit's end
  private synchronized void record(int number, @Nullable HeldBatch batch) {
    while (units.size() <= number) {
      units.add(new Unit());
    }
    Unit unit = units.get(number);
    if (batch == null) {
      unit.ended = true;
    } else {
      unit.batches.add(batch);
      unit.rows += batch.size();
    }
    if (rowsBeforeHead + (number >= head ? unit.rows : 0) >= wanted) {
      satisfiedFrom = Math.min(satisfiedFrom, number);
    }
    while (head < units.size() && units.get(head).ended) {
      rowsBeforeHead += units.get(head++).rows;
    }
  }
}
