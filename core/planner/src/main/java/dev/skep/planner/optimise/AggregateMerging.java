package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Shared;
import dev.skep.planner.logical.NodeExpressions;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Computes different totals of the same rows in one pass, as when each of several scalar
/// subqueries asks for one. It precedes column pruning, which would make their inputs differ.
final class AggregateMerging {
  private record Member(Aggregate aggregate, Shape input) {}

  private final IdentityHashMap<LogicalPlan, Shared> replacements = new IdentityHashMap<>();

  private AggregateMerging() {}

  static LogicalPlan apply(LogicalPlan plan) {
    List<Aggregate> totals = new ArrayList<>();
    addTotals(plan, totals);
    if (totals.size() < 2) {
      return plan;
    }
    Map<LogicalPlan, List<Member>> byInput = new LinkedHashMap<>();
    for (Aggregate total : totals) {
      Shape input = Shape.of(total.input());
      byInput.computeIfAbsent(input.plan(), _ -> new ArrayList<>()).add(new Member(total, input));
    }
    AggregateMerging merging = new AggregateMerging();
    byInput.values().forEach(merging::merge);
    return merging.replace(plan);
  }

  /// DISTINCT aggregates are left alone, since each is quicker with a grouping of its own.
  private static void addTotals(LogicalPlan plan, List<Aggregate> totals) {
    if (plan instanceof Aggregate aggregate
        && aggregate.keys().isEmpty()
        && aggregate.aggregates().stream().noneMatch(call -> call.value().distinct())
        && Plans.isDeterministic(plan)) {
      totals.add(aggregate);
    } else {
      plan.inputs().forEach(input -> addTotals(input, totals));
    }
  }

  private void merge(List<Member> members) {
    Member first = members.getFirst();
    Map<AggregateCall, Column> calls = new LinkedHashMap<>();
    List<List<Assignment<Column>>> readings = new ArrayList<>();
    for (Member member : members) {
      List<Assignment<Column>> reading = new ArrayList<>();
      for (Assignment<AggregateCall> own : member.aggregate().aggregates()) {
        AggregateCall call =
            NodeExpressions.map(own.value(), each -> member.input().translate(each, first.input()));
        reading.add(new Assignment<>(own.column(), calls.computeIfAbsent(call, _ -> own.column())));
      }
      readings.add(reading);
    }
    // Totals that are wholly equal are shared later, with the equal steps above them.
    if (readings.stream().allMatch(reading -> reading.size() >= calls.size())) {
      return;
    }
    LogicalPlan definition =
        new Aggregate(
            first.aggregate().input(),
            List.of(),
            Plans.map(calls.entrySet(), call -> new Assignment<>(call.getValue(), call.getKey())));
    for (int i = 0; i < members.size(); i++) {
      replacements.put(members.get(i).aggregate(), new Shared(definition, readings.get(i)));
    }
  }

  private LogicalPlan replace(LogicalPlan plan) {
    Shared replacement = replacements.get(plan);
    return replacement != null ? replacement : Plans.mapInputs(plan, this::replace);
  }
}
