package dev.skep.session.inspect;

import dev.skep.hiveql.tree.QualifiedName;
import dev.skep.metastore.Table;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import dev.skep.session.settings.Secrets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record ShowTableProperties(QualifiedName name, @Nullable String key) implements Command {
  @Override
  public Output run(StatementContext context) {
    Table table = context.catalog().table(context.resolve(name));
    Map<String, String> properties = Secrets.mask(table.parameters());
    List<List<@Nullable String>> rows = new ArrayList<>();
    if (key == null) {
      properties.forEach((property, value) -> rows.add(Arrays.asList(property, value)));
    } else if (properties.containsKey(key)) {
      rows.add(Arrays.asList(key, properties.get(key)));
    } else {
      rows.add(Arrays.asList("Table " + table.name() + " does not have property: " + key, null));
    }
    return Output.table("prpt_name prpt_value", rows);
  }
}
