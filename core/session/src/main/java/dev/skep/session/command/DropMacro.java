package dev.skep.session.command;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.error.Suggestions;
import dev.skep.hiveql.tree.Statement;
import dev.skep.session.settings.SettingTable;

record DropMacro(Statement.DropMacro statement) implements Command {
  @Override
  public Output run(StatementContext context) {
    if (context.session().macros().remove(statement.name()) == null
        && !statement.ifExists()
        && !context.settings().isEnabled(SettingTable.DROP_IGNORES_MISSING)) {
      throw new SkepException(
          ErrorCode.FUNCTION_NOT_FOUND,
          "Invalid function %s: there is no such macro%s"
              .formatted(
                  statement.name(),
                  Suggestions.didYouMean(statement.name(), context.session().macros().keySet())));
    }
    return Output.NONE;
  }
}
