package dev.skep.planner.optimise;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.StructType;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Call;
import dev.skep.engine.expression.Expression.FieldAccess;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.NodeExpressions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Turns several lookups in the same JSON into fields of one call, which parses it once.
final class JsonLookups {
  private JsonLookups() {}

  /// @param certain the parts of the projection that every row computes
  static Optional<Project> merge(Project project, Collection<Expression> certain) {
    Map<Expression, List<Call>> byDocument = new HashMap<>();
    for (Expression part : certain) {
      if (part instanceof Call call
          && call.function().equals("get_json_object")
          && call.arguments().getLast() instanceof Literal(_, String _)
          && Expressions.isDeterministic(call)) {
        byDocument.computeIfAbsent(call.arguments().getFirst(), _ -> new ArrayList<>()).add(call);
      }
    }
    byDocument.values().removeIf(calls -> calls.size() < 2);
    return byDocument.isEmpty()
        ? Optional.empty()
        : Optional.of((Project) NodeExpressions.map(project, part -> replace(part, byDocument)));
  }

  private static Expression replace(Expression part, Map<Expression, List<Call>> byDocument) {
    if (!(part instanceof Call call && call.function().equals("get_json_object"))
        || !(byDocument.get(call.arguments().getFirst()) instanceof List<Call> calls)
        || !calls.contains(call)) {
      return Expressions.mapChildren(part, child -> replace(child, byDocument));
    }
    List<Expression> arguments = new ArrayList<>();
    arguments.add(replace(call.arguments().getFirst(), byDocument));
    calls.forEach(each -> arguments.add(each.arguments().getLast()));
    DataType type = StructType.anonymous(Expressions.types(calls));
    return new FieldAccess(new Call("get_json_objects", arguments, type), calls.indexOf(call));
  }
}
