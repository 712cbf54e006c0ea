package dev.skep.planner.bind;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.functions.typing.Coercions;
import dev.skep.hiveql.tree.Query;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.BoundQuery.ResultColumn;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Branch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Binds UNION, INTERSECT and EXCEPT. The result has the first operand's names.
record SetOperationBinder(Environment environment) {
  BoundQuery bind(Query.SetOperation operation) {
    List<BoundQuery> operands = new ArrayList<>();
    operation.operands().forEach(operand -> operands.add(QueryBinder.bind(operand, environment)));
    List<String> names = operands.getFirst().columns().stream().map(ResultColumn::name).toList();
    List<DataType> types = commonTypes(operation, operands, names);
    List<Branch> branches =
        operands.stream().map(operand -> converted(operand, names, types)).toList();
    LogicalPlan.SetOperator operator = LogicalPlan.SetOperator.valueOf(operation.operator().name());
    int step = operator == LogicalPlan.SetOperator.UNION ? branches.size() - 1 : 1;
    Branch result = branches.getFirst();
    for (int next = 1; next < branches.size(); next += step) {
      List<Branch> inputs = new ArrayList<>(branches.subList(next, next + step));
      inputs.addFirst(result);
      List<Column> output = ValuesBinder.allocate(environment, names, types);
      result =
          new Branch(
              new LogicalPlan.SetOperation(operator, operation.all(), output, inputs), output);
    }
    return environment.result(result.plan(), names, result.columns());
  }

  private static List<DataType> commonTypes(
      Query.SetOperation operation, List<BoundQuery> operands, List<String> names) {
    List<DataType> types = new ArrayList<>(Collections.nCopies(names.size(), Primitive.VOID));
    for (BoundQuery operand : operands) {
      if (operand.columns().size() != names.size()) {
        throw Errors.invalid(
            operation.position(),
            "The queries of %s must have the same number of columns, but have %d and %d"
                .formatted(operation.operator(), names.size(), operand.columns().size()));
      }
      for (int i = 0; i < names.size(); i++) {
        DataType type = operand.columns().get(i).column().type();
        Optional<DataType> common = Coercions.forUnion(types.get(i), type);
        if (common.isEmpty()) {
          throw Errors.at(
              operation.position(),
              ErrorCode.TYPE_MISMATCH,
              "Column '%s' of %s is %s in one query and %s in another; cast one of them"
                  .formatted(names.get(i), operation.operator(), types.get(i), type));
        }
        types.set(i, common.get());
      }
    }
    return types;
  }

  private Branch converted(BoundQuery operand, List<String> names, List<DataType> types) {
    List<Column> columns = operand.columns().stream().map(ResultColumn::column).toList();
    if (Expressions.types(columns).equals(types)) {
      return new Branch(operand.plan(), columns);
    }
    PlanBuilder builder = new PlanBuilder(environment, Map.of(), operand.plan());
    List<Column> cast =
        builder.project(environment.calls().convert(List.copyOf(columns), types), names::get);
    return new Branch(builder.plan(), cast);
  }
}
