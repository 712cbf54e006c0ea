package dev.skep.engine.sort;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.pipeline.RowBuffer;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.spill.BatchStore;
import dev.skep.engine.spill.HeldBatch;
import dev.skep.engine.spill.Workspace;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Collects all rows and sorts them, on disk if they do not fit in memory.
public final class Sorting implements Sink {
  /// Rows that agree on some first keys are handed on together.
  ///
  /// @param mayBeCut whether a group that is too large for memory may come in pieces
  public record Groups(int keys, boolean mayBeCut) {
    public static final Groups NONE = new Groups(Integer.MAX_VALUE, true);
  }

  static final String PURPOSE = "sorting";

  private final List<DataType> types;
  private final List<SortKey> keys;
  private final Groups groups;
  private final Workspace workspace;
  private final BatchStore store;
  private final RowBuffer buffer;
  private @Nullable SortedRanges ranges;

  public Sorting(List<DataType> types, List<SortKey> keys, Groups groups, Workspace workspace) {
    this.types = types;
    this.keys = keys;
    this.groups = groups;
    this.workspace = workspace;
    this.store = new BatchStore(types, workspace, PURPOSE);
    this.buffer = new RowBuffer(Long.MAX_VALUE, store);
  }

  @Override
  public Writer newWriter() {
    return buffer.newWriter();
  }

  @Override
  public void finish(Crew crew) {
    List<HeldBatch> input = buffer.drain();
    if (input.isEmpty()
        || store.tryToWorkInMemory(HeldBatch.rows(input) * RowSorter.BYTES_PER_ROW)) {
      Batch rows = Batches.concatenate(types, HeldBatch.load(input), crew);
      input.clear();
      ranges =
          SortedRanges.InMemory.of(RowSorter.sort(rows, keys, Long.MAX_VALUE, crew), groups.keys());
    } else {
      SpilledRuns runs = new SpilledRuns(types, keys, groups, workspace);
      ranges = runs;
      runs.sort(input, crew);
      store.close();
    }
  }

  public SortedRanges ranges() {
    return requireNonNull(ranges);
  }

  /// @param output makes the batches for a range, from its number and its rows
  public Source source(BiFunction<Integer, SortedRows, Iterator<Batch>> output) {
    String purpose = groups.mayBeCut() ? PURPOSE : "one partition of a window";
    return Source.of(
        () -> ranges().count(),
        () -> workspace.memory().reserve(purpose),
        (unit, memory) -> output.apply(unit, ranges().get(unit, memory)));
  }

  @Override
  public void close() {
    if (ranges != null) {
      ranges.close();
      ranges = null;
    }
    buffer.close();
  }
}
