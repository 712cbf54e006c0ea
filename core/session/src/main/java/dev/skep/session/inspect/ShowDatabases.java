package dev.skep.session.inspect;

import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import org.jspecify.annotations.Nullable;

record ShowDatabases(@Nullable String pattern) implements Command {
  @Override
  public Output run(StatementContext context) {
    return Output.lines(
        "database_name",
        context.catalog().databaseNames().stream().filter(NamePattern.like(pattern)).toList());
  }
}
