package dev.skep.session.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.skep.hiveql.tree.Inspection;
import dev.skep.metastore.Database;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import dev.skep.session.settings.Secrets;
import java.util.ArrayList;
import java.util.List;

record DescribeDatabase(Inspection.DescribeDatabase statement) implements Command {
  @Override
  public Output run(StatementContext context) {
    Database database = context.catalog().database(statement.database());
    String labels =
        "db_name comment location managedlocation owner_name owner_type connector_name remote_dbname";
    List<String> row =
        new ArrayList<>(
            List.of(
                database.name(),
                requireNonNullElse(database.comment(), ""),
                database.location(),
                requireNonNullElse(database.managedLocation(), ""),
                database.owner().name(),
                database.owner().kind().name(),
                "",
                ""));
    if (statement.extended()) {
      labels += " parameters";
      row.add(
          database.parameters().isEmpty() ? "" : Secrets.mask(database.parameters()).toString());
    }
    return Output.table(labels, List.of(row));
  }
}
