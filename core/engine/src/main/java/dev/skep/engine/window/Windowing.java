package dev.skep.engine.window;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.aggregate.Aggregates;
import dev.skep.engine.evaluate.Evaluator;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.plan.WindowCall;
import dev.skep.engine.sort.SortedRows;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.BoundWindow;
import dev.skep.functions.BoundWindow.Ranges;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionRegistry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/// Computes window functions over some whole partitions, in the order of [#sortKeys].
public record Windowing(PhysicalPlan.Window plan, FunctionContext context) {
  public List<SortKey> sortKeys() {
    return Stream.concat(plan.partitionBy().stream(), plan.orderBy().stream()).toList();
  }

  public Iterator<Batch> compute(SortedRows sorted) {
    int size = sorted.size();
    Batch rows = sorted.slice(0, size);
    int partitionKeys = plan.partitionBy().size();
    Ranges partitions = runs(sorted, partitionKeys);
    Ranges peers =
        plan.orderBy().isEmpty() ? partitions : runs(sorted, partitionKeys + plan.orderBy().size());
    Frames frames = new Frames(rows, plan.orderBy(), partitions, peers);
    List<Source.Slicer> results = new ArrayList<>();
    for (WindowCall call : plan.calls()) {
      Vector[] arguments = Evaluator.evaluateAll(Evaluator.ofAll(call.arguments(), context), rows);
      if (FunctionRegistry.builtIn().get(call.function())
          instanceof FunctionDefinition.Window function) {
        BoundWindow bound =
            function
                .binder()
                .apply(Expressions.callSite(call.function(), call.arguments(), context));
        Ranges frame = bound.usesFrame() ? frames.of(call.frame()) : partitions;
        BoundWindow.WindowRows window = new BoundWindow.WindowRows(size, partitions, peers, frame);
        Vector values = bound.body().compute(window, arguments, call.ignoreNulls());
        results.add(new Batch(size, List.of(values))::slice);
      } else {
        BoundAggregate bound =
            Aggregates.bind(call.function(), call.arguments(), call.distinct(), context);
        results.add(new FrameAggregation(bound, arguments, frames.of(call.frame()))::compute);
      }
    }
    return Source.batches(
        size,
        (from, count) -> {
          List<Vector> columns = new ArrayList<>(sorted.slice(from, count).columns());
          results.forEach(result -> columns.addAll(result.slice(from, count).columns()));
          return new Batch(count, columns);
        });
  }

  /// For each row, the run of rows that agree with it on the first `keyCount` keys.
  private static Ranges runs(SortedRows sorted, int keyCount) {
    int size = sorted.size();
    int[] differences = sorted.firstDifferences();
    int[] starts = new int[size];
    int[] ends = new int[size];
    for (int row = 1; row < size; row++) {
      starts[row] = differences[row] < keyCount ? row : starts[row - 1];
    }
    ends[size - 1] = size;
    for (int row = size - 2; row >= 0; row--) {
      ends[row] = starts[row + 1] == starts[row] ? ends[row + 1] : row + 1;
    }
    return new Ranges(starts, ends);
  }
}
