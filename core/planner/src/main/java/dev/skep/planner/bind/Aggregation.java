package dev.skep.planner.bind;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionRegistry;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Position;
import dev.skep.planner.bind.scalar.Calls;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The grouping keys and the aggregates of one query block.
final class Aggregation {
  /// @param input the column that holds the value before grouping
  /// @param output the same, unless there are grouping sets
  private record Key(Expression value, Column input, Column output) {}

  private final Environment environment;
  private final Map<Expression, Key> keys = new LinkedHashMap<>();
  private final KeyMatcher matcher = new KeyMatcher();
  private final Map<AggregateCall, Column> aggregates = new LinkedHashMap<>();
  private final Map<Column, Identifier> mentions = new HashMap<>();
  private List<List<Integer>> sets = List.of();
  private @Nullable Column groupingId;
  private boolean isGrouped;

  Aggregation(Environment environment) {
    this.environment = environment;
  }

  /// @param values all different
  /// @param groupingSets positions in `values`; empty for a plain GROUP BY
  /// @param isOwn whether a column is one of the FROM clause's
  void groupBy(List<Expression> values, List<List<Integer>> groupingSets, Predicate<Column> isOwn) {
    isGrouped = true;
    sets = groupingSets;
    for (Expression value : values) {
      Column input =
          value instanceof Column column && isOwn.test(column)
              ? column
              : environment.allocate("key", value.type());
      Column output = sets.isEmpty() ? input : environment.statement().allocator().copyOf(input);
      keys.put(value, new Key(value, input, output));
      matcher.add(value, output);
    }
    if (!sets.isEmpty()) {
      groupingId = environment.allocate("grouping__id", Primitive.BIGINT);
    }
  }

  /// Whether there is a GROUP BY or an aggregate.
  boolean isNeeded() {
    return isGrouped || !aggregates.isEmpty();
  }

  boolean isKey(Expression value) {
    return keys.containsKey(value);
  }

  /// The column that holds a key after grouping, or the value itself if it is no key.
  Expression keyOrSelf(Expression value) {
    Key key = sets.isEmpty() ? null : keys.get(value);
    return key == null ? value : key.output();
  }

  /// The expression with each key replaced by its column after grouping.
  Expression overKeys(Expression expression) {
    return matcher.replace(expression, UnaryOperator.identity());
  }

  /// Remembers where a column was named, in case it proves to be outside the keys.
  void noteMention(Expression value, Identifier name) {
    if (value instanceof Column column) {
      mentions.putIfAbsent(column, name);
    }
  }

  /// The column that will hold an aggregate's result.
  Column add(String function, List<Expression> arguments, boolean distinct) {
    Calls calls = environment.calls();
    BoundAggregate bound =
        FunctionRegistry.builtIn().bindAggregate(calls.site(function, arguments));
    List<Expression> converted = calls.convert(arguments, bound.parameters());
    return aggregates.computeIfAbsent(
        new AggregateCall(function, converted, distinct, bound.result()),
        call -> environment.allocate(function, call.type()));
  }

  Expression groupingId(Identifier name) {
    if (!isGrouped) {
      throw Errors.invalid(name.position(), name + " needs a GROUP BY");
    }
    return groupingId == null ? Calls.bigint(0) : groupingId;
  }

  /// A bit for each argument, the last lowest, set where the row's grouping set lacks that key.
  Expression grouping(List<Expression> arguments) {
    Calls calls = environment.calls();
    CallSite site = calls.site("grouping", arguments);
    site.requireArity(1, Long.SIZE);
    List<Expression> order = List.copyOf(keys.keySet());
    Expression result = Calls.bigint(0);
    for (int i = 0; i < arguments.size(); i++) {
      int key = order.indexOf(arguments.get(i));
      if (key < 0) {
        throw site.wrong("argument " + (i + 1) + " is not a key of the GROUP BY");
      }
      if (groupingId != null) {
        Expression bit = calls.call("&", groupingId, Calls.bigint(1L << (order.size() - 1 - key)));
        Expression.When present =
            new Expression.When(calls.call("=", bit, Calls.bigint(0)), Calls.bigint(0));
        Expression weight =
            new Expression.Case(List.of(present), Calls.bigint(1L << (arguments.size() - 1 - i)));
        result = i == 0 ? weight : calls.call("|", result, weight);
      }
    }
    return result;
  }

  /// Groups the builder's rows. Later expressions may use their columns only inside keys.
  void addTo(PlanBuilder builder, Position position) {
    Set<Column> ungrouped = new HashSet<>(builder.plan().output());
    List<Assignment<Expression>> computed = new ArrayList<>();
    for (Key key : keys.values()) {
      if (key.input().equals(key.value())) {
        builder.supply(key.input());
      } else {
        computed.add(new Assignment<>(key.input(), key.value()));
      }
    }
    builder.define(computed);
    List<Assignment<AggregateCall>> calls = new ArrayList<>();
    aggregates.forEach(
        (call, column) -> {
          List<Expression> arguments = builder.prepare(call.arguments());
          calls.add(
              new Assignment<>(
                  column,
                  new AggregateCall(call.function(), arguments, call.distinct(), call.type())));
        });
    builder.add(input -> node(input, calls));
    builder.rewriteWith(
        expression ->
            matcher.replace(
                expression,
                column -> {
                  if (ungrouped.contains(column)) {
                    throw notGrouped(column, position);
                  }
                  return column;
                }));
  }

  private LogicalPlan node(LogicalPlan input, List<Assignment<AggregateCall>> calls) {
    if (groupingId == null) {
      return new LogicalPlan.Aggregate(
          input, keys.values().stream().map(Key::input).toList(), calls);
    }
    List<Assignment<Column>> copies =
        keys.values().stream().map(key -> new Assignment<>(key.output(), key.input())).toList();
    return new LogicalPlan.GroupingSets(input, copies, sets, groupingId, calls);
  }

  private SkepException notGrouped(Column column, Position fallback) {
    Identifier mention = mentions.get(column);
    return Errors.at(
        mention == null ? fallback : mention.position(),
        ErrorCode.NOT_IN_GROUP_BY,
        "Expression not in GROUP BY key '%s'; group by it or use it in an aggregate"
            .formatted(
                mention == null ? environment.statement().allocator().name(column) : mention));
  }
}
