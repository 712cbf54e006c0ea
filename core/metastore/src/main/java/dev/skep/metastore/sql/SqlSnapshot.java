package dev.skep.metastore.sql;

import dev.skep.metastore.AccessReader;
import dev.skep.metastore.Attachment;
import dev.skep.metastore.CatalogSnapshot;
import dev.skep.metastore.Commit;
import dev.skep.metastore.Database;
import dev.skep.metastore.Documents;
import dev.skep.metastore.LineageLink;
import dev.skep.metastore.Partition;
import dev.skep.metastore.StoredFunction;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.metastore.Undoable;
import dev.skep.metastore.sql.ReadCache.PartitionKey;
import dev.skep.metastore.sql.ReadCache.StoredTable;
import dev.skep.storage.Location;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A read transaction.
final class SqlSnapshot implements CatalogSnapshot {

  private final ReadCache cache;
  private final PartitionIndex index;
  private final Consumer<Sql> release;
  private @Nullable Sql sql;
  private @Nullable List<Commit> pending;

  SqlSnapshot(Sql sql, ReadCache cache, PartitionIndex index, Consumer<Sql> release) {
    this.sql = sql;
    this.cache = cache;
    this.index = index;
    this.release = release;
  }

  private Sql sql() {
    return Objects.requireNonNull(sql, "The snapshot is closed");
  }

  @Override
  public AccessReader access() {
    return new AccessRows(this, this::sql);
  }

  @Override
  public synchronized List<StoredFunction> functions() {
    return sql().texts("SELECT document FROM skep_functions").stream()
        .map(StoredFunction::read)
        .toList();
  }

  @Override
  public synchronized Optional<StoredFunction> findFunction(String database, String name) {
    return new Attachments(sql())
        .find(new Attachment.Function(database, name))
        .map(StoredFunction::read);
  }

  @Override
  public long version() {
    return cache.version();
  }

  @Override
  public synchronized List<String> databaseNames() {
    return sorted(sql().texts("SELECT name FROM skep_databases"));
  }

  @Override
  public synchronized Optional<Database> findDatabase(String name) {
    return Optional.ofNullable(
        cache.databases().computeIfAbsent(name.toLowerCase(Locale.ROOT), this::readDatabase));
  }

  private @Nullable Database readDatabase(String name) {
    return sql()
        .first(
            "SELECT document FROM skep_databases WHERE name = ?",
            row -> Documents.read(row.getString(1), Database.class),
            name)
        .orElse(null);
  }

  @Override
  public synchronized List<String> tableNames(String database) {
    return sorted(
        sql()
            .texts(
                "SELECT name FROM skep_tables WHERE database_name = ?",
                database.toLowerCase(Locale.ROOT)));
  }

  @Override
  public synchronized List<TableName> materializedViews() {
    return sql()
        .list(
            "SELECT database_name, name FROM skep_tables WHERE kind = ?",
            row -> new TableName(row.getString(1), row.getString(2)),
            Table.Type.MATERIALIZED_VIEW.name());
  }

  @Override
  public Optional<Table> findTable(TableName name) {
    return stored(name).map(StoredTable::table);
  }

  @Override
  public Optional<Revision> revision(TableName name) {
    return stored(name).map(StoredTable::revision);
  }

  private synchronized Optional<StoredTable> stored(TableName name) {
    StoredTable known = cache.tables().get(name);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<StoredTable> found =
        sql()
            .first(
                "SELECT id, changed, document FROM skep_tables WHERE database_name = ? AND name = ?",
                row ->
                    new StoredTable(
                        new Revision(row.getLong(1), row.getLong(2)),
                        Documents.read(row.getString(3), Table.class)),
                name.database(),
                name.table());
    found.ifPresent(table -> cache.tables().put(name, table));
    return found;
  }

  private long id(TableName table) {
    return revision(table).orElseThrow(() -> tableNotFound(table)).id();
  }

  @Override
  public synchronized List<String> partitionNames(TableName table) {
    return cache
        .partitionNames()
        .computeIfAbsent(id(table), _ -> index.names(sql(), revision(table).orElseThrow()));
  }

  @Override
  public synchronized Map<String, Partition> partitions(TableName table, Collection<String> names) {
    long id = id(table);
    List<String> unread =
        names.stream()
            .filter(name -> !cache.partitions().containsKey(new PartitionKey(id, name)))
            .toList();
    new PartitionRows(sql(), id)
        .read(
            unread,
            (name, partition) -> cache.partitions().put(new PartitionKey(id, name), partition));
    Map<String, Partition> found = new LinkedHashMap<>();
    for (String name : names) {
      found.compute(name, (_, _) -> cache.partitions().get(new PartitionKey(id, name)));
    }
    return found;
  }

  @Override
  public synchronized List<Commit> pendingCommits() {
    if (pending == null) {
      pending =
          sql()
              .list(
                  "SELECT number, intent FROM skep_commits WHERE pending = 1 ORDER BY number",
                  SqlMetastore::readCommit);
    }
    return pending;
  }

  @Override
  public synchronized Optional<Undoable.Kept> lastUndoable(TableName table, Instant now) {
    Optional<Revision> existing = revision(table);
    return sql()
        .first(
            "SELECT commit_number, table_id, document FROM skep_undoables WHERE %s = ? AND expires > ? ORDER BY commit_number DESC LIMIT 1"
                .formatted(existing.isPresent() ? "table_id" : "dropped_name"),
            row ->
                new Undoable.Kept(
                    row.getLong(1),
                    row.getLong(2),
                    Documents.read(row.getString(3), Undoable.class)),
            existing.<Object>map(Revision::id).orElse(table.toString()),
            now.toEpochMilli());
  }

  @Override
  public synchronized List<Occupant> occupants(Location folder) {
    // '0' follows '/', so the range holds all that lies below the folder, and a few neighbours.
    String first = folder.toString();
    String limit = (first.endsWith("/") ? first.substring(0, first.length() - 1) : first) + "0";
    return located(first, limit).stream()
        .filter(occupant -> folder.contains(occupant.location()))
        .toList();
  }

  @Override
  public synchronized List<Occupant> holders(Location place) {
    List<Occupant> found = new ArrayList<>();
    for (Location level = place; !level.equals(level.parent()); level = level.parent()) {
      Location above = level.parent();
      located(above.toString(), above + " ").stream()
          .filter(occupant -> occupant.location().equals(above))
          .forEach(found::add);
    }
    return found;
  }

  @Override
  public synchronized List<LineageLink> linksInto(String target) {
    return new LineageRows(sql()).into(target);
  }

  @Override
  public synchronized List<LineageLink> linksFrom(String source) {
    return new LineageRows(sql()).from(source);
  }

  /// Those whose location, as text, is from `first` up to `limit`.
  private List<Occupant> located(String first, String limit) {
    return sql()
        .list(
            """
            SELECT database_name, name, '', location FROM skep_tables
            WHERE location >= ? AND location < ?
            UNION ALL
            SELECT t.database_name, t.name, p.name, p.location
            FROM skep_partitions p JOIN skep_tables t ON t.id = p.table_id
            WHERE p.location >= ? AND p.location < ?
            """,
            row ->
                new Occupant(
                    new TableName(row.getString(1), row.getString(2)),
                    row.getString(3),
                    Location.parse(row.getString(4))),
            first,
            limit,
            first,
            limit);
  }

  /// Databases differ in how they order text.
  static List<String> sorted(List<String> names) {
    return names.stream().sorted().toList();
  }

  @Override
  public synchronized void close() {
    if (sql != null) {
      Sql used = sql;
      sql = null;
      release.accept(used);
    }
  }
}
