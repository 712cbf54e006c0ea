package dev.skep.session.catalog;

import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Column;
import dev.skep.metastore.TableName;
import dev.skep.metastore.ViewText;
import dev.skep.planner.bind.Catalog;
import dev.skep.planner.bind.Catalog.Macro;
import dev.skep.session.command.StatementContext;
import dev.skep.tables.format.FileFormats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// What the names in one statement's queries stand for.
public final class QueryCatalog implements Catalog {
  private final StatementContext context;
  private final Map<TableName, Entry> mentioned = new HashMap<>();

  public QueryCatalog(StatementContext context) {
    this.context = context;
  }

  /// The tables and views that the queries bound so far read.
  public Set<TableName> mentioned() {
    return mentioned.keySet();
  }

  @Override
  public Optional<Entry> find(String database, String name) {
    TableName key = new TableName(database, name);
    return context
        .catalog()
        .findTable(key)
        .map(table -> mentioned.computeIfAbsent(key, _ -> entry(table)));
  }

  private Entry entry(dev.skep.metastore.Table table) {
    ViewText view = table.view();
    if (view != null) {
      return new View(view.expanded(), view.database(), Column.fields(table.columns()));
    }
    FileFormats.requirePlainLayout(table);
    Bucketing buckets = table.storage().bucketing();
    return new Catalog.Table(
        new StoredSource(table, context),
        buckets.hasBuckets() ? buckets.columns() : List.of(),
        buckets.count(),
        table.bucketingVersion());
  }

  @Override
  public List<String> names(String database) {
    return context.catalog().tableNames(database);
  }

  @Override
  public Optional<Macro> findMacro(String name) {
    return Optional.ofNullable(context.session().macros().get(name));
  }
}
