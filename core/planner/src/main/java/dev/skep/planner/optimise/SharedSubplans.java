package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Filter;
import dev.skep.planner.logical.LogicalPlan.GroupingSets;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.LogicalPlan.Scan;
import dev.skep.planner.logical.LogicalPlan.Shared;
import dev.skep.planner.logical.LogicalPlan.Window;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Runs equal aggregations, such as those of a CTE that is used twice, once, and with them the
/// equal steps above them. It follows predicate push-down, so mentions that filter their scans
/// differently stay apart. Scans and joins alone are not shared: holding their rows costs as much
/// as it saves, and hides them from join filters.
public final class SharedSubplans {
  private static final double MOST_GROWTH = 8;

  private record Group(LogicalPlan shape, List<LogicalPlan> members) {}

  private final IdentityHashMap<LogicalPlan, Integer> hashes = new IdentityHashMap<>();
  private final Map<Integer, Integer> hashCounts = new HashMap<>();
  private final Map<Integer, List<Group>> groups = new HashMap<>();
  private final IdentityHashMap<LogicalPlan, Group> groupOf = new IdentityHashMap<>();
  private final IdentityHashMap<Group, LogicalPlan> definitions = new IdentityHashMap<>();

  private final Estimator estimator;

  private SharedSubplans(Estimator estimator) {
    this.estimator = estimator;
  }

  public static LogicalPlan apply(LogicalPlan plan, Estimator estimator) {
    SharedSubplans sharing = new SharedSubplans(estimator);
    sharing.hash(plan);
    if (sharing.hashCounts.size() == sharing.hashes.size()) {
      return plan;
    }
    sharing.group(plan);
    return sharing.share(plan);
  }

  /// Hashes all but the columns.
  private int hash(LogicalPlan plan) {
    int[] hash = {
      plan instanceof Scan scan
          ? scan.table().name().hashCode()
          : plan.getClass().getName().hashCode()
    };
    NodeExpressions.forEach(plan, expression -> hash[0] = hash[0] * 31 + hash(expression));
    for (LogicalPlan input : plan.inputs()) {
      hash[0] = hash[0] * 31 + hash(input);
    }
    if (plan instanceof Aggregate
        || plan instanceof GroupingSets
        || plan instanceof Window
        || plan.inputs().stream().anyMatch(hashes::containsKey)) {
      hashes.put(plan, hash[0]);
      hashCounts.merge(hash[0], 1, Integer::sum);
    }
    return hash[0];
  }

  private static int hash(Expression expression) {
    int hash = expression instanceof Literal literal ? Objects.hashCode(literal.value()) : 1;
    for (Expression child : Expressions.children(expression)) {
      hash = hash * 31 + hash(child);
    }
    return hash;
  }

  /// What lies below a repeat is not counted, since it will not run.
  private void group(LogicalPlan plan) {
    Integer hash = hashes.get(plan);
    if (hash != null
        && hashCounts.getOrDefault(hash, 0) > 1
        && !multipliesRows(plan)
        && Plans.isDeterministic(plan)) {
      LogicalPlan shape = Shape.of(plan).plan();
      List<Group> candidates = groups.computeIfAbsent(hash, _ -> new ArrayList<>());
      Group group =
          candidates.stream().filter(known -> known.shape().equals(shape)).findFirst().orElse(null);
      if (group == null) {
        group = new Group(shape, new ArrayList<>());
        candidates.add(group);
      }
      group.members().add(plan);
      groupOf.put(plan, group);
      if (group.members().size() > 1) {
        return;
      }
    }
    plan.inputs().forEach(this::group);
  }

  /// Whether the plan is a join with far more rows than the aggregations in it.
  private boolean multipliesRows(LogicalPlan plan) {
    if (plan instanceof Filter || plan instanceof Project) {
      return multipliesRows(plan.inputs().getFirst());
    }
    if (!(plan instanceof Join)) {
      return false;
    }
    double rows = estimator.rows(plan);
    return plan.inputs().stream()
        .filter(hashes::containsKey)
        .allMatch(input -> multipliesRows(input) || rows > MOST_GROWTH * estimator.rows(input));
  }

  private LogicalPlan share(LogicalPlan plan) {
    Group group = groupOf.get(plan);
    if (group == null || group.members().size() == 1) {
      return Plans.mapInputs(plan, this::share);
    }
    LogicalPlan definition = definitions.get(group);
    if (definition == null) {
      definition = Plans.mapInputs(group.members().getFirst(), this::share);
      definitions.put(group, definition);
    }
    List<Column> own = plan.output();
    List<Column> shared = definition.output();
    List<Assignment<Column>> columns = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      columns.add(new Assignment<>(own.get(i), shared.get(i)));
    }
    return new Shared(definition, columns);
  }
}
