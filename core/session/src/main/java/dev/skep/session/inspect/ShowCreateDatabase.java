package dev.skep.session.inspect;

import dev.skep.hiveql.Quoting;
import dev.skep.metastore.Database;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;

record ShowCreateDatabase(String name) implements Command {
  @Override
  public Output run(StatementContext context) {
    Database database = context.catalog().database(name);
    DdlText text = new DdlText();
    text.line("CREATE DATABASE " + Quoting.identifier(database.name()));
    text.clause("COMMENT", database.comment());
    text.clause("LOCATION", database.location());
    text.clause("MANAGEDLOCATION", database.managedLocation());
    text.properties("WITH DBPROPERTIES (", database.parameters());
    return Output.lines("createdb_stmt", text.lines());
  }
}
