package dev.skep.engine.join;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.memory.Reservation;
import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.evaluate.Selection;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.pipeline.RowBuffer;
import dev.skep.engine.pipeline.Sink;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.HashJoinKind;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.functions.FunctionContext;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// Collects a join's build side, and makes its table and filters.
public final class JoinBuild implements Sink {
  private final PhysicalPlan.HashJoin plan;
  private final List<DataType> types;
  private final Reservation memory;
  private final RowBuffer buffer;
  private final Map<Integer, KeyFilter> filters = new ConcurrentHashMap<>();
  private @Nullable JoinTable table;

  public JoinBuild(PhysicalPlan.HashJoin plan, MemoryBudget budget) {
    this.plan = plan;
    this.types = plan.build().types();
    this.memory = budget.reserve("a join");
    this.buffer = new RowBuffer(types, Long.MAX_VALUE, memory);
  }

  @Override
  public Writer newWriter() {
    return buffer.newWriter();
  }

  @Override
  public void finish(Crew crew) {
    List<Batch> padding =
        plan.kind().padsProbeRows() ? List.of(new Batch(1, nulls(types, 1))) : List.of();
    Batch rows = buffer.drain(padding, crew);
    int size = rows.size() - padding.size();
    int[] filtered =
        plan.joinFilters().stream()
            .mapToInt(PhysicalPlan.JoinFilter::position)
            .distinct()
            .toArray();
    (size > Batch.MAX_ROWS ? crew : Crew.ALONE)
        .forEach(
            1 + filtered.length,
            piece -> {
              if (piece == 0) {
                table = new JoinTable(plan, rows, size);
              } else {
                int key = filtered[piece - 1];
                int column = plan.keys().get(key).build();
                filters.put(
                    key, KeyFilter.of(types.get(column), rows.column(column).flatten(), size));
              }
            });
    memory.resize(rows.retainedBytes() + table().indexBytes());
  }

  /// An operator that looks a driver's rows up.
  public Operator newProbe(FunctionContext context) {
    return new JoinProbe(plan, table(), context);
  }

  /// @param key a position in the join's keys
  public KeyFilter filter(int key) {
    return requireNonNull(filters.get(key));
  }

  public boolean makesProbingPointless() {
    return table().size() == 0 && !plan.kind().yieldsUnmatchedProbeRows();
  }

  /// The build rows that the join yields once all probing is done.
  public Source lastRows() {
    return Source.ofRows(() -> table().size(), this::lastRows);
  }

  @Override
  public void close() {
    table = null;
    filters.clear();
    buffer.close();
  }

  private JoinTable table() {
    return requireNonNull(table);
  }

  private Batch lastRows(int from, int length) {
    boolean wanted = plan.kind() == HashJoinKind.BUILD_SEMI;
    boolean[] matched = table().matched();
    int[] rows = new int[length];
    int count = 0;
    for (int row = from; row < from + length; row++) {
      rows[count] = row;
      count += matched[row] == wanted ? 1 : 0;
    }
    Batch probe = new Batch(count, nulls(plan.probe().types(), count));
    return new SideBySide(probe, Selection.of(table().rows(), rows, count)).pick(plan.outputs());
  }

  private static List<Vector> nulls(List<DataType> types, int count) {
    return types.stream().<Vector>map(type -> ConstantVector.ofNull(type, count)).toList();
  }
}
