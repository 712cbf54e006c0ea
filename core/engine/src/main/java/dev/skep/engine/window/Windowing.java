package dev.skep.engine.window;

import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.sort.Sorting;
import dev.skep.engine.spill.Workspace;
import dev.skep.functions.FunctionContext;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// Sorts rows by a window's keys, and computes its calls over ranges of them. A range is whole
/// partitions, unless one is too large for memory and all calls can be computed piece by piece.
public final class Windowing implements Sink {
  private final List<WindowColumn> calls;
  private final WindowOrder order;
  private final Sorting sorting;
  private final MemoryBudget budget;
  private List<Surroundings> surroundings = List.of();

  public Windowing(PhysicalPlan.Window plan, FunctionContext context, Workspace workspace) {
    order = new WindowOrder(plan.input().types(), plan.partitionBy(), plan.orderBy());
    calls = plan.calls().stream().map(call -> new WindowColumn(call, order, context)).toList();
    budget = workspace.memory();
    sorting =
        new Sorting(
            order.types(),
            order.keys(),
            new Sorting.Groups(
                plan.partitionBy().size(), calls.stream().allMatch(WindowColumn::worksInPieces)),
            workspace);
  }

  @Override
  public Writer newWriter() {
    return sorting.newWriter();
  }

  @Override
  public void finish(Crew crew) {
    sorting.finish(crew);
    surroundings = new PieceSurvey(order, calls).survey(sorting.ranges(), budget, crew);
  }

  public Source source() {
    return sorting.source((range, rows) -> compute(order.piece(rows), surroundings.get(range)));
  }

  @Override
  public void close() {
    sorting.close();
  }

  private Iterator<Batch> compute(Piece piece, Surroundings around) {
    List<Source.Slicer> results = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      results.add(calls.get(i).compute(piece, around, i));
    }
    return Source.batches(
        piece.size(),
        (from, count) -> {
          List<Vector> columns = new ArrayList<>(piece.sorted().slice(from, count).columns());
          results.forEach(result -> columns.addAll(result.slice(from, count).columns()));
          return new Batch(count, columns);
        });
  }
}
