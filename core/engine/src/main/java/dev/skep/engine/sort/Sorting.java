package dev.skep.engine.sort;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.memory.Reservation;
import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.pipeline.RowBuffer;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.SortKey;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Collects all rows and sorts them.
public final class Sorting implements Sink {
  private final List<SortKey> keys;
  private final Reservation memory;
  private final RowBuffer buffer;
  private @Nullable SortedRows sorted;

  public Sorting(List<DataType> types, List<SortKey> keys, MemoryBudget budget) {
    this.keys = keys;
    this.memory = budget.reserve("sorting");
    this.buffer = new RowBuffer(types, Long.MAX_VALUE, memory);
  }

  @Override
  public Writer newWriter() {
    return buffer.newWriter();
  }

  @Override
  public void finish(Crew crew) {
    Batch rows = buffer.drain(List.of(), crew);
    memory.resize(rows.retainedBytes() + (long) RowSorter.BYTES_PER_ROW * rows.size());
    sorted = RowSorter.sort(rows, keys, Long.MAX_VALUE, crew);
  }

  public SortedRows sorted() {
    return requireNonNull(sorted);
  }

  public Source source(long limit) {
    return Source.ofRows(
        () -> (int) Math.min(limit, sorted().size()), (from, count) -> sorted().slice(from, count));
  }

  @Override
  public void close() {
    sorted = null;
    buffer.close();
  }
}
