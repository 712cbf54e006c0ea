package dev.skep.session.inspect;

import dev.skep.hiveql.tree.Inspection;
import dev.skep.metastore.Column;
import dev.skep.metastore.Table;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import java.util.stream.Stream;

record ShowColumns(Inspection.ShowColumns statement) implements Command {
  @Override
  public Output run(StatementContext context) {
    Table table = context.catalog().table(context.resolve(statement.table()));
    Stream<String> names =
        Column.names(table.columns()).stream().filter(NamePattern.glob(statement.pattern()));
    return Output.lines("field", (statement.sorted() ? names.sorted() : names).toList());
  }
}
