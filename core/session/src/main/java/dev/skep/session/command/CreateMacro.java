package dev.skep.session.command;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Field;
import dev.skep.engine.expression.Expression;
import dev.skep.hiveql.tree.Statement;
import dev.skep.planner.bind.Catalog.Macro;
import java.util.HashSet;
import java.util.Set;

/// The body is bound at once, so a macro keeps the meaning that the macros in it had then.
record CreateMacro(Statement.CreateMacro statement) implements Command {
  @Override
  public Output run(StatementContext context) {
    Set<String> names = new HashSet<>();
    for (Field parameter : statement.parameters()) {
      if (!names.add(parameter.name())) {
        throw new SkepException(
            ErrorCode.INVALID_STATEMENT,
            "Macro %s has two parameters named %s".formatted(statement.name(), parameter.name()));
      }
    }
    Expression body = context.binder().bindExpression(statement.body(), statement.parameters());
    context.session().macros().put(statement.name(), new Macro(statement.parameters(), body));
    return Output.NONE;
  }
}
