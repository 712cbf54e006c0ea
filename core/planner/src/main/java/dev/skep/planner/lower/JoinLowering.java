package dev.skep.planner.lower;

import static java.util.Objects.requireNonNull;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.HashJoinKind;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.PhysicalPlan.HashJoin;
import dev.skep.engine.plan.PhysicalPlan.JoinFilter;
import dev.skep.engine.plan.PhysicalPlan.JoinKey;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates.Comparison;
import dev.skep.planner.lower.Demand.KeyTest;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;

/// Makes a plan's hash joins and their run-time filters. The right input is the build side, except
/// that a semi or anti join builds whichever is smaller.
final class JoinLowering {
  private final ToDoubleFunction<LogicalPlan> rows;

  /// The ids of the filters that reached a scan.
  private final BitSet used = new BitSet();

  private int nextFilter;

  /// One input of a join with its keys computed.
  ///
  /// @param values what each position of the plan holds
  private record Side(PhysicalPlan plan, List<Expression> values) {
    /// Has the keys, and those columns that are read after the look-up.
    static Side of(Lowered input, List<Expression> keys, BitSet read) {
      Set<Expression> values = new LinkedHashSet<>();
      Set<Expression> isKey = new HashSet<>(keys);
      input.columns().stream()
          .filter(column -> read.get(column.id()) || isKey.contains(column))
          .forEach(values::add);
      values.addAll(keys);
      List<Expression> listed = List.copyOf(values);
      return new Side(input.project(listed), listed);
    }
  }

  JoinLowering(ToDoubleFunction<LogicalPlan> rows) {
    this.rows = rows;
  }

  /// Ties a filter to the column at a position of a scan.
  JoinFilter use(KeyTest filter, int position) {
    used.set(filter.id());
    return new JoinFilter(filter.id(), position);
  }

  Lowered lower(Join join, Demand demand, BiFunction<LogicalPlan, Demand, Lowered> inputs) {
    HashJoinKind kind = kind(join);
    boolean buildsLeft = kind == HashJoinKind.BUILD_SEMI || kind == HashJoinKind.BUILD_ANTI;
    LogicalPlan probeInput = buildsLeft ? join.right() : join.left();
    LogicalPlan buildInput = buildsLeft ? join.left() : join.right();
    BitSet probeIds = ColumnIds.output(probeInput);
    EquiKeys condition = EquiKeys.of(join.condition(), probeIds);
    List<Comparison> keys = condition.keys();

    int firstFilter = nextFilter;
    nextFilter += keys.size();
    List<KeyTest> probeFilters = new ArrayList<>();
    List<KeyTest> buildFilters = new ArrayList<>();
    for (KeyTest filter : withEquals(demand.filters(), keys)) {
      (probeIds.get(filter.column().id()) ? probeFilters : buildFilters).add(filter);
    }
    for (int key = 0; key < keys.size() && !kind.yieldsUnmatchedProbeRows(); key++) {
      if (!keys.get(key).isNullSafe() && keys.get(key).left() instanceof Column column) {
        probeFilters.add(new KeyTest(firstFilter + key, column, rows.applyAsDouble(buildInput)));
      }
    }

    Demand below = demand.plus(join);
    BitSet read = (BitSet) demand.columns().clone();
    ColumnIds.add(condition.residual(), read);
    Side probe =
        Side.of(
            inputs.apply(probeInput, below.withFilters(probeFilters)),
            Plans.map(keys, Comparison::left),
            read);
    Side build =
        Side.of(
            inputs.apply(buildInput, below.withFilters(buildFilters)),
            Plans.map(keys, Comparison::right),
            read);

    List<JoinKey> joinKeys = new ArrayList<>();
    List<JoinFilter> filters = new ArrayList<>();
    for (Comparison key : keys) {
      if (used.get(firstFilter + joinKeys.size())) {
        filters.add(new JoinFilter(firstFilter + joinKeys.size(), joinKeys.size()));
      }
      joinKeys.add(
          new JoinKey(
              probe.values().indexOf(key.left()),
              build.values().indexOf(key.right()),
              key.isNullSafe()));
    }
    List<Expression> all = Plans.concat(probe.values(), build.values());
    if (join.mark() != null) {
      all.add(join.mark());
    }
    Map<Expression, Column> positions = new HashMap<>();
    List<Column> outputs = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      positions.put(all.get(i), new Column(i, all.get(i).type()));
      if (all.get(i) instanceof Column column && demand.reads(column)) {
        outputs.add(column);
      }
    }
    Expression residual =
        Expressions.mapColumns(
            condition.residual(), column -> requireNonNull(positions.get(column)));
    return new Lowered(
        new HashJoin(
            kind,
            probe.plan(),
            build.plan(),
            joinKeys,
            residual,
            filters,
            Plans.map(outputs, column -> requireNonNull(positions.get(column)))),
        outputs);
  }

  private HashJoinKind kind(Join join) {
    return switch (join.kind()) {
      case INNER -> HashJoinKind.INNER;
      case LEFT -> HashJoinKind.PROBE_OUTER;
      case RIGHT -> HashJoinKind.BUILD_OUTER;
      case FULL -> HashJoinKind.FULL_OUTER;
      case SINGLE -> HashJoinKind.SINGLE;
      case MARK -> HashJoinKind.MARK;
      case SEMI -> isLeftSmaller(join) ? HashJoinKind.BUILD_SEMI : HashJoinKind.PROBE_SEMI;
      case ANTI -> isLeftSmaller(join) ? HashJoinKind.BUILD_ANTI : HashJoinKind.PROBE_ANTI;
    };
  }

  private boolean isLeftSmaller(Join join) {
    return rows.applyAsDouble(join.left()) < rows.applyAsDouble(join.right());
  }

  /// A filter on a key holds for the other side's key too, in every kind of join: a row that fails
  /// it could match only rows that are dropped above. So could a row that is padded with NULLs.
  private static Set<KeyTest> withEquals(List<KeyTest> filters, List<Comparison> keys) {
    Set<KeyTest> all = new LinkedHashSet<>(filters);
    for (KeyTest filter : filters) {
      for (Comparison key : keys) {
        if (key.left() instanceof Column left && key.right() instanceof Column right) {
          if (filter.column().equals(left)) {
            all.add(filter.on(right));
          } else if (filter.column().equals(right)) {
            all.add(filter.on(left));
          }
        }
      }
    }
    return all;
  }
}
