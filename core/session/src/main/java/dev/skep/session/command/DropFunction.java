package dev.skep.session.command;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.functions.FunctionRegistry;
import dev.skep.hiveql.tree.Statement;
import dev.skep.session.settings.SettingTable;

/// Every function is built in, so there is none to drop; but scripts often drop theirs to be safe.
record DropFunction(Statement.DropFunction statement) implements Command {
  @Override
  public Output run(StatementContext context) {
    String name = statement.name();
    if (FunctionRegistry.builtIn().find(name).isPresent()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "Cannot drop native function " + name + ": it is built in");
    }
    if (!statement.ifExists() && !context.settings().isEnabled(SettingTable.DROP_IGNORES_MISSING)) {
      throw new SkepException(
          ErrorCode.FUNCTION_NOT_FOUND, "Invalid function " + name + ": there is no such function");
    }
    return Output.NONE;
  }
}
