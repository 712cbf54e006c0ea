package dev.skep.planner.optimise;

import static java.util.Objects.requireNonNull;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Branch;
import dev.skep.planner.logical.LogicalPlan.GroupingSets;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Computes each grouping set from the groups of the smallest finer one, so that a ROLLUP reads its
/// input once and each further level fewer rows than the last.
final class GroupingSetCascade {
  /// Each set is a pipeline of its own, so more than these are expanded instead.
  private static final int MOST_SETS = 64;

  private final GroupingSets sets;
  private final TwoStageAggregates stages;
  private final RewriteContext context;

  /// The finest first.
  private final Map<Set<Column>, Level> levels = new LinkedHashMap<>();

  /// @param columns for each key and partial aggregate of the finest level, its column in this one
  private record Level(Copies rows, Map<Column, Column> columns) {
    Copies.Copy read() {
      Copies.Copy copy = rows.next();
      Map<Column, Column> read = new HashMap<>(columns);
      read.replaceAll((_, column) -> (Column) copy.translate(column));
      return new Copies.Copy(copy.plan(), read);
    }
  }

  private GroupingSetCascade(GroupingSets sets, TwoStageAggregates stages, RewriteContext context) {
    this.sets = sets;
    this.stages = stages;
    this.context = context;
  }

  /// Leaves the grouping sets whose aggregates cannot be combined.
  static LogicalPlan apply(LogicalPlan plan, RewriteContext context) {
    LogicalPlan node = Plans.mapInputs(plan, input -> apply(input, context));
    if (!(node instanceof GroupingSets sets) || sets.keys().isEmpty() || sets.sets().size() < 2) {
      return node;
    }
    TwoStageAggregates stages = TwoStageAggregates.of(sets.aggregates(), context);
    if (stages == null) {
      return node;
    }
    List<Column> keys = Plans.distinct(Plans.map(sets.keys(), Assignment::value));
    Aggregate finest = new Aggregate(sets.input(), keys, stages.first());
    if (sets.sets().size() <= MOST_SETS) {
      return new GroupingSetCascade(sets, stages, context).from(finest);
    }
    return Plans.extend(
        new GroupingSets(finest, sets.keys(), sets.sets(), sets.groupingId(), stages.second()),
        stages.results());
  }

  private LogicalPlan from(Aggregate finest) {
    Map<Column, Column> same = new HashMap<>();
    finest.output().forEach(column -> same.put(column, column));
    levels.put(Set.copyOf(finest.keys()), new Level(Copies.shared(finest, context), same));
    sets.sets().stream()
        .map(this::keysOf)
        .sorted(Comparator.comparingInt(keys -> -keys.size()))
        .filter(keys -> !levels.containsKey(keys))
        .forEachOrdered(keys -> levels.put(keys, level(keys)));
    List<Column> partials = context.copiesOf(Plans.map(stages.first(), Assignment::column));
    List<Column> output = Plans.map(sets.keys(), Assignment::column);
    output.add(sets.groupingId());
    output.addAll(partials);
    return Plans.extend(
        Plans.unionAll(output, Plans.map(sets.sets(), set -> branch(set, output))),
        stages.resultsFrom(partials));
  }

  private Set<Column> keysOf(List<Integer> set) {
    return new LinkedHashSet<>(Plans.map(set, position -> sets.keys().get(position).value()));
  }

  private Level level(Set<Column> keys) {
    Copies.Copy finer =
        levels.entrySet().stream()
            .filter(level -> level.getKey().containsAll(keys))
            .min(Comparator.comparingInt(level -> level.getKey().size()))
            .orElseThrow()
            .getValue()
            .read();
    Map<Column, Column> columns = new HashMap<>();
    keys.forEach(key -> columns.put(key, (Column) finer.translate(key)));
    List<Assignment<AggregateCall>> calls = new ArrayList<>();
    List<Assignment<Expression>> narrowed = new ArrayList<>();
    for (int i = 0; i < stages.first().size(); i++) {
      Column partial = stages.first().get(i).column();
      calls.add(
          context.aggregate(stages.second().get(i).value().function(), finer.translate(partial)));
      Expression combined = RewriteContext.cast(calls.getLast().column(), partial.type());
      columns.put(partial, context.columnFor(combined, narrowed));
    }
    List<Column> grouped = Plans.map(keys, key -> (Column) finer.translate(key));
    LogicalPlan groups =
        grouped.isEmpty() && calls.isEmpty()
            ? Plans.oneRow()
            : Plans.extend(new Aggregate(finer.plan(), grouped, calls), narrowed);
    return new Level(Copies.shared(groups, context), columns);
  }

  private Branch branch(List<Integer> set, List<Column> output) {
    Copies.Copy groups = requireNonNull(levels.get(keysOf(set))).read();
    List<Expression> values = GroupingSetExpansion.keyValues(sets, set);
    stages.first().forEach(partial -> values.add(partial.column()));
    List<Column> columns = context.copiesOf(output);
    return new Branch(
        Plans.project(groups.plan(), columns, Plans.map(values, groups::translate)), columns);
  }
}
