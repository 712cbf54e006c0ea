package dev.skep.session.transfer;

import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.metastore.Table;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import dev.skep.tables.Tables;
import java.util.List;

/// Makes a table and its first rows in one commit, for CREATE TABLE AS.
public final class TableFilling {
  private final StatementContext context;
  private final Write write;

  /// @param query yields the table's columns by name, in any order
  public TableFilling(StatementContext context, Tables tables, Table table, BoundQuery query) {
    this.context = context;
    TableDestination destination =
        new TableDestination(context, tables, table, List.of(), TableDestination.Mode.CREATE);
    this.write =
        new TableRows(context.binder(), destination)
            .write(
                context.plan(query),
                query.columns().stream().map(BoundQuery.ResultColumn::name).toList());
  }

  public Output run() {
    return Write.run(List.of(write), context);
  }

  public PhysicalPlan plan() {
    return write.plan();
  }
}
