package dev.skep.engine.sort;

import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.memory.Reservation;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.evaluate.Selection;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.spill.Workspace;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;

/// Finds the first rows of an order while holding few others. Each driver keeps its best rows, and
/// drops at once those that start worse than the last of them.
public final class TopRows implements Sink {
  /// Beyond this, a full sort is as good.
  private static final long MAX_LIMIT = 1 << 20;

  /// The budget that each driver should have for each wanted row, as these rows cannot spill.
  private static final long BUDGET_PER_ROW = 4 << 10;

  private final int limit;
  private final int width;

  /// The rows carry one more column and key, the number of their unit, so that ties come out in the
  /// order of the input.
  private final List<DataType> types;

  private final List<SortKey> keys;
  private final Reservation memory;
  private final List<Batch> finalists = new ArrayList<>();
  private final Cutoff cutoff;
  private Batch result = Batch.EMPTY;

  public TopRows(PhysicalPlan.Sort plan, MemoryBudget budget) {
    limit = (int) plan.limit();
    types = new ArrayList<>(plan.types());
    width = types.size();
    types.add(Primitive.INT);
    keys = new ArrayList<>(plan.keys());
    keys.add(new SortKey(new Expression.Column(width, Primitive.INT), false, false));
    memory = budget.reserve("sorting");
    cutoff = new Cutoff(keys.getFirst());
  }

  public static boolean suits(PhysicalPlan.Sort plan, Workspace workspace) {
    return plan.limit()
        <= Math.min(
            MAX_LIMIT, workspace.memory().limitBytes() / workspace.threads() / BUDGET_PER_ROW);
  }

  public Cutoff cutoff() {
    return cutoff;
  }

  @Override
  public Writer newWriter() {
    return new Candidates();
  }

  @Override
  public boolean isSatisfied(int unit) {
    return limit == 0;
  }

  @Override
  public synchronized void finish(Crew crew) {
    Batch best = best(finalists);
    result = new Batch(best.size(), best.columns().subList(0, width));
  }

  public Source source() {
    return Source.of(
        () -> 1, _ -> Source.batches(result.size(), (from, count) -> result.slice(from, count)));
  }

  @Override
  public synchronized void close() {
    finalists.clear();
    memory.close();
  }

  private synchronized void addFinalists(List<Batch> batches) {
    finalists.addAll(batches);
  }

  private Batch best(List<Batch> batches) {
    SortedRows sorted =
        RowSorter.sort(Batches.concatenate(types, batches, Crew.ALONE), keys, limit, Crew.ALONE);
    return Batches.compact(types, sorted.slice(0, Math.min(limit, sorted.size())));
  }

  private final class Candidates implements Writer {
    private final int firstKey = keys.getFirst().column().id();
    private final List<Batch> batches = new ArrayList<>();
    private int rows;
    private long bytes;

    @Override
    public void accept(int unit, Batch batch) {
      List<Vector> columns = new ArrayList<>(batch.columns());
      columns.add(new ConstantVector(batch.size(), LongVector.of(unit)));
      int[] picks = new int[batch.size()];
      Batch promising =
          Selection.ofAscending(
              new Batch(batch.size(), columns), picks, cutoff.select(batch, firstKey, picks));
      if (promising.size() > 0) {
        keep(Batches.compact(types, promising));
      }
      if (rows >= 2L * limit + Batch.MAX_ROWS / 16) {
        prune();
      }
    }

    @Override
    public void finish() {
      addFinalists(batches);
    }

    private void keep(Batch batch) {
      memory.grow(batch.retainedBytes());
      bytes += batch.retainedBytes();
      rows += batch.size();
      batches.add(batch);
    }

    private void prune() {
      Batch best = best(batches);
      memory.grow(-bytes);
      bytes = 0;
      rows = 0;
      batches.clear();
      keep(best);
      cutoff.offer(best.column(firstKey).slice(limit - 1, 1));
    }
  }
}
