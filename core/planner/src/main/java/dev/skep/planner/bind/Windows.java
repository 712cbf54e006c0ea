package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.plan.WindowCall;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The calls with OVER of one query block.
final class Windows {
  /// Calls with equal passes share one plan node.
  ///
  /// @param level one more than that of the deepest call whose result they use
  private record Pass(int level, List<Expression> partitionBy, List<OrderKey> orderBy) {}

  private final Environment environment;
  private final NamedWindows named;
  private final Map<Pass, Map<WindowCall, Column>> passes = new LinkedHashMap<>();
  private final Map<Column, Integer> levels = new HashMap<>();

  Windows(Environment environment, NamedWindows named) {
    this.environment = environment;
    this.named = named;
  }

  NamedWindows named() {
    return named;
  }

  boolean isEmpty() {
    return passes.isEmpty();
  }

  boolean isUsedBy(Expression expression) {
    return Expressions.columns(expression).stream().anyMatch(levels::containsKey);
  }

  /// The column that will hold a call's result.
  Column add(WindowCall call, List<Expression> partitionBy, List<OrderKey> orderBy) {
    List<Column> reads = new ArrayList<>();
    call.arguments().forEach(argument -> Expressions.addColumns(argument, reads));
    partitionBy.forEach(key -> Expressions.addColumns(key, reads));
    orderBy.forEach(key -> Expressions.addColumns(key.value(), reads));
    int level = 1 + reads.stream().mapToInt(read -> levels.getOrDefault(read, 0)).max().orElse(0);
    Column column =
        passes
            .computeIfAbsent(new Pass(level, partitionBy, orderBy), _ -> new LinkedHashMap<>())
            .computeIfAbsent(call, _ -> environment.allocate(call.function(), call.type()));
    levels.put(column, level);
    return column;
  }

  void addTo(PlanBuilder builder) {
    passes.entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> entry.getKey().level()))
        .forEachOrdered(entry -> addPass(builder, entry.getKey(), entry.getValue()));
  }

  private static void addPass(PlanBuilder builder, Pass pass, Map<WindowCall, Column> calls) {
    List<Expression> keys = new ArrayList<>(pass.partitionBy());
    pass.orderBy().forEach(key -> keys.add(key.value()));
    List<Column> columns = builder.extend(keys, _ -> "key");
    int split = pass.partitionBy().size();
    List<Column> partitionBy = columns.subList(0, split).stream().distinct().toList();
    List<SortKey> orderBy = OrderKey.over(pass.orderBy(), columns.subList(split, columns.size()));
    List<Assignment<WindowCall>> assignments = new ArrayList<>();
    calls.forEach(
        (call, column) -> assignments.add(new Assignment<>(column, prepare(builder, call))));
    builder.add(input -> new LogicalPlan.Window(input, partitionBy, orderBy, assignments));
  }

  private static WindowCall prepare(PlanBuilder builder, WindowCall call) {
    return new WindowCall(
        call.function(),
        builder.prepare(call.arguments()),
        call.distinct(),
        call.ignoreNulls(),
        call.frame(),
        call.type());
  }
}
