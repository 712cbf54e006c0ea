package dev.skep.planner.optimise;

import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Aggregate;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Branch;
import dev.skep.planner.logical.LogicalPlan.Expand;
import dev.skep.planner.logical.LogicalPlan.GroupingSets;
import dev.skep.planner.logical.LogicalPlan.Values;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Turns grouping sets into one aggregate over an [Expand] that repeats each row for each set.
public final class GroupingSetExpansion {
  private GroupingSetExpansion() {}

  public static LogicalPlan apply(LogicalPlan plan, RewriteContext context) {
    LogicalPlan node = Plans.mapInputs(plan, input -> apply(input, context));
    return node instanceof GroupingSets sets ? expand(sets, context) : node;
  }

  public static LogicalPlan expand(GroupingSets sets, RewriteContext context) {
    List<Column> keys = Plans.map(sets.keys(), Assignment::column);
    keys.add(sets.groupingId());

    Map<Expression, Column> arguments = new LinkedHashMap<>();
    List<Assignment<AggregateCall>> aggregates =
        Plans.map(
            sets.aggregates(),
            call -> new Assignment<>(call.column(), overColumns(call.value(), arguments, context)));
    List<Assignment<Expression>> computed = new ArrayList<>();
    List<Expression> values =
        Plans.map(
            arguments.keySet(),
            value -> value instanceof Literal ? value : context.columnFor(value, computed));

    List<List<Expression>> projections = new ArrayList<>();
    List<List<Expression>> placeholders = new ArrayList<>();
    for (List<Integer> set : sets.sets()) {
      List<Expression> row = keyValues(sets, set);

      projections.add(Plans.concat(row, values));
      if (set.isEmpty()) {
        placeholders.add(
            Plans.concat(row, Plans.map(values, value -> new Literal(value.type(), null))));
      }
    }
    List<Column> columns = Plans.concat(keys, arguments.values());
    LogicalPlan input = Plans.extend(sets.input(), computed);
    if (placeholders.isEmpty()) {
      return new Aggregate(new Expand(input, columns, projections), keys, aggregates);
    }
    // An empty set has its group even for no input, through a row of NULLs that aggregates ignore.
    Expand expand = new Expand(input, context.copiesOf(columns), projections);
    Values nulls = new Values(context.copiesOf(columns), placeholders);
    List<Branch> branches =
        List.of(new Branch(expand, expand.output()), new Branch(nulls, nulls.output()));
    return new Aggregate(Plans.unionAll(columns, branches), keys, aggregates);
  }

  /// The values of the keys and of the grouping id in one set.
  static List<Expression> keyValues(GroupingSets sets, List<Integer> set) {
    List<Expression> row = new ArrayList<>();
    long groupingId = 0;
    for (int i = 0; i < sets.keys().size(); i++) {
      Column key = sets.keys().get(i).value();
      boolean present = set.contains(i);
      row.add(present ? key : new Literal(key.type(), null));
      groupingId = groupingId << 1 | (present ? 0 : 1);
    }
    row.add(new Literal(Primitive.BIGINT, groupingId));
    return row;
  }

  /// The call over columns of the expansion. Its first argument is always one, so it can be NULL.
  private static AggregateCall overColumns(
      AggregateCall call, Map<Expression, Column> columns, RewriteContext context) {
    List<Expression> arguments = new ArrayList<>();
    for (Expression argument :
        call.arguments().isEmpty() ? List.of(Expression.TRUE) : call.arguments()) {
      arguments.add(
          argument instanceof Literal && !arguments.isEmpty()
              ? argument
              : columns.computeIfAbsent(
                  argument,
                  value ->
                      value instanceof Column column
                          ? context.allocator().copyOf(column)
                          : context.allocate("argument", value.type())));
    }
    return new AggregateCall(call.function(), arguments, call.distinct(), call.type());
  }
}
