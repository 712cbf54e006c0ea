package dev.skep.planner.bind;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.functions.typing.Coercions;
import dev.skep.hiveql.tree.Position;
import dev.skep.hiveql.tree.Query;
import dev.skep.hiveql.tree.Term;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Branch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Binds VALUES.
final class ValuesBinder {
  private final Environment environment;
  private final Block block;

  ValuesBinder(Environment environment) {
    this.environment = environment;
    this.block = new Block(environment, Scope.EMPTY);
  }

  static LogicalPlan oneEmptyRow() {
    return new LogicalPlan.Values(List.of(), List.of(List.of()));
  }

  static List<Column> allocate(Environment environment, List<String> names, List<DataType> types) {
    return IntStream.range(0, names.size())
        .mapToObj(i -> environment.allocate(names.get(i), types.get(i)))
        .toList();
  }

  /// Each column takes the common type of its values.
  BoundQuery bind(Query.Values values) {
    int width = values.rows().getFirst().size();
    List<DataType> types = new ArrayList<>(Collections.nCopies(width, Primitive.VOID));
    List<List<Expression>> rows = new ArrayList<>();
    for (List<Term> terms : values.rows()) {
      if (terms.size() != width) {
        throw Errors.invalid(
            values.position(),
            "Row %d of VALUES has %s, but the first has %d"
                .formatted(rows.size() + 1, Errors.count(terms.size(), "value"), width));
      }
      rows.add(terms.stream().map(this::value).toList());
      widen(types, rows, values.position());
    }
    rows.replaceAll(row -> environment.calls().convert(row, types));
    List<String> names =
        IntStream.range(0, width)
            .mapToObj(
                i -> i < values.names().size() ? values.names().get(i).name() : "col" + (i + 1))
            .toList();
    return result(rows, names, types);
  }

  Expression value(Term term) {
    return block.in(Clause.VALUE).bind(term);
  }

  /// @param rows of values from [#value], converted to the types
  BoundQuery result(List<List<Expression>> rows, List<String> names, List<DataType> types) {
    List<Branch> branches = new ArrayList<>();
    int start = 0;
    for (int row = 0; row <= rows.size(); row++) {
      boolean isEnd = row == rows.size();
      if (isEnd || rows.get(row).stream().anyMatch(ValuesBinder::readsColumn)) {
        if (start < row) {
          List<Column> columns = allocate(environment, names, types);
          branches.add(
              new Branch(new LogicalPlan.Values(columns, rows.subList(start, row)), columns));
        }
        if (!isEnd) {
          branches.add(computed(rows.get(row), names));
        }
        start = row + 1;
      }
    }
    if (branches.size() == 1) {
      return environment.result(branches.getFirst().plan(), names, branches.getFirst().columns());
    }
    List<Column> output = allocate(environment, names, types);
    LogicalPlan union =
        new LogicalPlan.SetOperation(LogicalPlan.SetOperator.UNION, true, output, branches);
    return environment.result(union, names, output);
  }

  /// A row that holds a subquery, or a column of an enclosing query, is a SELECT of its own.
  private Branch computed(List<Expression> row, List<String> names) {
    PlanBuilder builder = block.builder(oneEmptyRow());
    List<Column> columns = builder.project(row, names::get);
    return new Branch(builder.plan(), columns);
  }

  private static boolean readsColumn(Expression value) {
    return Expressions.contains(value, Column.class::isInstance);
  }

  private static void widen(List<DataType> types, List<List<Expression>> rows, Position position) {
    for (int i = 0; i < types.size(); i++) {
      DataType type = rows.getLast().get(i).type();
      Optional<DataType> common = Coercions.common(types.get(i), type);
      if (common.isEmpty()) {
        throw Errors.at(
            position,
            ErrorCode.TYPE_MISMATCH,
            "Column %d of VALUES is %s in row %d, but %s before; cast one of them"
                .formatted(i + 1, type, rows.size(), types.get(i)));
      }
      types.set(i, common.get());
    }
  }
}
