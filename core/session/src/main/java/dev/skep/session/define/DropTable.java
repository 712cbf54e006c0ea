package dev.skep.session.define;

import dev.skep.hiveql.tree.QualifiedName;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.session.catalog.Guards;
import dev.skep.session.catalog.Removal;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import dev.skep.session.settings.SettingTable;

/// DROP TABLE, or with `view`, DROP VIEW.
record DropTable(QualifiedName name, boolean view, boolean ifExists, boolean purge)
    implements Command {
  static boolean ignoresMissing(boolean ifExists, StatementContext context) {
    return ifExists || context.settings().isEnabled(SettingTable.DROP_IGNORES_MISSING);
  }

  @Override
  public Output run(StatementContext context) {
    TableName dropped = context.resolve(name);
    return context.commit(
        context.tablesOf(dropped),
        change -> {
          if (change.catalog().findTable(dropped).isEmpty() && ignoresMissing(ifExists, context)) {
            return;
          }
          Table table = change.catalog().table(dropped);
          if (table.isView() == view) {
            Removal.dropTable(change, Guards.changeable(table), purge);
          } else if (!ifExists) {
            throw Guards.invalid(
                "%s is a %s", dropped, view ? "table; use DROP TABLE" : "view; use DROP VIEW");
          }
        });
  }
}
