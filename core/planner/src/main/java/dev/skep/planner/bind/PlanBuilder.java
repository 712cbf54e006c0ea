package dev.skep.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.SubqueryUse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/// Grows one query block's plan upwards from its FROM clause.
final class PlanBuilder {
  private final Environment environment;
  private final Map<Column, Deferred> deferred;
  private LogicalPlan plan;
  private UnaryOperator<Expression> rewrite = UnaryOperator.identity();

  /// @param deferred entries are removed as their nodes are added
  PlanBuilder(Environment environment, Map<Column, Deferred> deferred, LogicalPlan input) {
    this.environment = environment;
    this.deferred = deferred;
    this.plan = input;
  }

  LogicalPlan plan() {
    return plan;
  }

  void add(UnaryOperator<LogicalPlan> node) {
    plan = node.apply(plan);
  }

  /// Passes each later expression through a rewrite: after grouping, to one over the keys.
  void rewriteWith(UnaryOperator<Expression> laterRewrite) {
    rewrite = laterRewrite;
  }

  /// Adds the nodes that an expression needs, and gives the form that the next node can evaluate.
  Expression prepare(Expression expression) {
    Expression rewritten = rewrite.apply(expression);
    if (!deferred.isEmpty()) {
      Expressions.columns(rewritten).forEach(this::supply);
    }
    return rewritten;
  }

  List<Expression> prepare(List<Expression> expressions) {
    return expressions.stream().map(this::prepare).toList();
  }

  /// Terms that need no subquery go first, so that subqueries run for fewer rows.
  void filter(Expression predicate) {
    if (deferred.isEmpty()) {
      addFilter(prepare(predicate));
      return;
    }
    Map<Boolean, List<Expression>> terms =
        Expressions.conjuncts(rewrite.apply(predicate)).stream()
            .collect(Collectors.partitioningBy(this::needsNode));
    for (boolean needsNode : List.of(false, true)) {
      addFilter(prepare(Expressions.and(requireNonNull(terms.get(needsNode)))));
    }
  }

  /// Makes each value a column, beside the columns that there are.
  List<Column> extend(List<Expression> values, IntFunction<String> names) {
    List<Expression> prepared = prepare(values);
    Predicate<Column> isOwn = ownColumns();
    if (prepared.stream().allMatch(value -> value instanceof Column c && isOwn.test(c))) {
      return prepared.stream().map(Column.class::cast).toList();
    }
    return project(passedOn(), prepared, names, isOwn);
  }

  /// Makes each value a column, and drops the others.
  List<Column> project(List<Expression> values, IntFunction<String> names) {
    List<Expression> prepared = prepare(values);
    return project(new LinkedHashMap<>(), prepared, names, ownColumns());
  }

  /// Adds columns that were allocated beforehand.
  void define(List<Assignment<Expression>> definitions) {
    if (definitions.isEmpty()) {
      return;
    }
    List<Expression> values = prepare(definitions.stream().map(Assignment::value).toList());
    Map<Column, Expression> assignments = passedOn();
    for (int i = 0; i < values.size(); i++) {
      assignments.put(definitions.get(i).column(), values.get(i));
    }
    addProject(assignments);
  }

  /// Adds the node that defines a deferred column, unless it is there.
  void supply(Column column) {
    switch (deferred.remove(column)) {
      case null -> {}
      case Deferred.Once(Expression value) -> define(List.of(new Assignment<>(column, value)));
      case Deferred.Subquery subquery -> {
        subquery.correlated().forEach(this::prepare);
        SubqueryUse use =
            subquery.use() instanceof SubqueryUse.Any(Expression test)
                ? new SubqueryUse.Any(prepare(test))
                : subquery.use();
        plan = new LogicalPlan.Apply(plan, subquery.plan(), use, column);
      }
    }
  }

  private List<Column> project(
      Map<Column, Expression> assignments,
      List<Expression> values,
      IntFunction<String> names,
      Predicate<Column> isOwn) {
    Map<Expression, Column> computed = new HashMap<>();
    List<Column> columns = new ArrayList<>(values.size());
    for (Expression value : values) {
      Column column = value instanceof Column own && isOwn.test(own) ? own : computed.get(value);
      if (column == null) {
        column = environment.allocate(names.apply(columns.size()), value.type());
        if (Expressions.isDeterministic(value)) {
          computed.put(value, column);
        }
      }
      assignments.put(column, value);
      columns.add(column);
    }
    addProject(assignments);
    return columns;
  }

  /// Tells this block's columns from those of enclosing queries.
  Predicate<Column> ownColumns() {
    return environment.outer() == null ? _ -> true : new HashSet<>(plan.output())::contains;
  }

  private boolean needsNode(Expression expression) {
    return Expressions.contains(
        expression, part -> part instanceof Column column && deferred.containsKey(column));
  }

  private Map<Column, Expression> passedOn() {
    Map<Column, Expression> assignments = new LinkedHashMap<>();
    plan.output().forEach(column -> assignments.put(column, column));
    return assignments;
  }

  private void addProject(Map<Column, Expression> assignments) {
    List<Assignment<Expression>> list = new ArrayList<>(assignments.size());
    assignments.forEach((column, value) -> list.add(new Assignment<>(column, value)));
    plan = new LogicalPlan.Project(plan, list);
  }

  private void addFilter(Expression predicate) {
    if (!predicate.equals(Expression.TRUE)) {
      plan = new LogicalPlan.Filter(plan, predicate);
    }
  }
}
