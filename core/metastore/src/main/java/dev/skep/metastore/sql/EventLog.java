package dev.skep.metastore.sql;

import dev.skep.metastore.Attachment;
import dev.skep.metastore.CatalogEvent;
import dev.skep.metastore.CatalogEvent.Kind;
import dev.skep.metastore.CatalogEvent.State;
import dev.skep.metastore.Database;
import dev.skep.metastore.Documents;
import dev.skep.metastore.Edit;
import dev.skep.metastore.Intent;
import dev.skep.metastore.Partition;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.storage.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Works out the events of one commit from its edits, and logs them in the same transaction.
final class EventLog {
  /// So that no event outgrows what a database takes in one value.
  private static final int MAX_PARTITIONS_OF_EVENT = 1000;

  private final Sql sql;
  private final List<CatalogEvent> events = new ArrayList<>();

  /// As the edits so far have left them.
  private final Map<TableName, Table> tables = new HashMap<>();

  /// The tables and partitions that existed and have been changed, by their folder.
  private final Map<String, State> changed = new LinkedHashMap<>();

  /// Those that the edits name, as they were before.
  private final Map<TableName, Map<String, Partition>> partitions = new HashMap<>();

  /// Both names of each. The event of a rename stands for the moves of the partitions too.
  private final Set<TableName> renamed = new HashSet<>();

  private EventLog(Sql sql, List<Edit> edits) {
    this.sql = sql;
    Map<TableName, List<String>> named = new HashMap<>();
    for (Edit edit : edits) {
      if (edit instanceof Edit.PutPartition put) {
        named.computeIfAbsent(put.table(), _ -> new ArrayList<>()).add(put.name());
      } else if (edit instanceof Edit.DropPartition drop) {
        named.computeIfAbsent(drop.table(), _ -> new ArrayList<>()).add(drop.name());
      } else if (edit instanceof Edit.AlterTable(TableName name, Table next)
          && !name.equals(next.name())) {
        renamed.addAll(List.of(name, next.name()));
      }
    }
    named.keySet().removeAll(renamed);
    named.forEach(this::readPartitions);
  }

  private void readPartitions(TableName table, List<String> names) {
    Map<String, Partition> found = new HashMap<>();
    sql.number(
            "SELECT id FROM skep_tables WHERE database_name = ? AND name = ?",
            table.database(),
            table.table())
        .ifPresent(id -> new PartitionRows(sql, id).read(names, found::put));
    partitions.put(table, found);
  }

  /// Call it before the edits are made. A metastore that no service has served logs nothing.
  static void record(Sql sql, List<Edit> edits, Intent intent) {
    Optional<Long> life = sql.number("SELECT event_life FROM skep_service");
    if (life.isPresent()) {
      sql.update(
          "DELETE FROM skep_events WHERE logged < ?", System.currentTimeMillis() - life.get());
      EventLog log = new EventLog(sql, edits);
      edits.forEach(log::note);
      log.noteInserts(intent);
      log.events.forEach(event -> append(sql, event));
    }
  }

  static long append(Sql sql, CatalogEvent event) {
    sql.update("UPDATE skep_service SET last_event_id = last_event_id + 1");
    long id = sql.number("SELECT last_event_id FROM skep_service").orElseThrow();
    sql.update(
        "INSERT INTO skep_events VALUES (?, ?, ?)",
        id,
        System.currentTimeMillis(),
        Documents.write(event));
    return id;
  }

  /// An edit of something that is missing gives no event; its commit is about to fail.
  private void note(Edit edit) {
    switch (edit) {
      case Edit.CreateDatabase(Database made) ->
          add(Kind.CREATE_DATABASE, made.name(), State.NONE, State.of(made));
      case Edit.AlterDatabase(Database next) ->
          database(next.name())
              .ifPresent(
                  old -> add(Kind.ALTER_DATABASE, old.name(), State.of(old), State.of(next)));
      case Edit.DropDatabase(String name) ->
          database(name).ifPresent(old -> add(Kind.DROP_DATABASE, name, State.of(old), State.NONE));
      case Edit.CreateTable(Table made) -> {
        tables.put(made.name(), made);
        add(Kind.CREATE_TABLE, made.name().database(), State.NONE, State.of(made, List.of()));
      }
      case Edit.AlterTable(TableName name, Table next) ->
          table(name).ifPresent(old -> alter(old, next));
      case Edit.DropTable(TableName name) ->
          table(name)
              .ifPresent(
                  old ->
                      add(Kind.DROP_TABLE, name.database(), State.of(old, List.of()), State.NONE));
      case Edit.PutPartition put -> table(put.table()).ifPresent(table -> put(table, put));
      case Edit.DropPartition(TableName name, String partition) ->
          partition(name, partition)
              .ifPresent(
                  old ->
                      table(name).ifPresent(table -> addToBatch(Kind.DROP_PARTITION, table, old)));
      case Edit.Attach(Attachment.Function function, String document) -> {
        new Attachments(sql)
            .find(function)
            .ifPresent(
                old ->
                    add(
                        Kind.DROP_FUNCTION,
                        function.database(),
                        State.ofFunction(old),
                        State.NONE));
        if (document != null) {
          add(Kind.CREATE_FUNCTION, function.database(), State.NONE, State.ofFunction(document));
        }
      }
      case Edit.TouchTable _,
          Edit.KeepUndo _,
          Edit.KeepUndoable _,
          Edit.Undone _,
          Edit.PurgeUndo _,
          Edit.Settle _,
          Edit.Relink _,
          Edit.Post _,
          Edit.Access _,
          Edit.Attach _ -> {}
    }
  }

  private void alter(Table old, Table next) {
    tables.put(next.name(), next);
    State after = State.of(next, List.of());
    add(Kind.ALTER_TABLE, next.name().database(), State.of(old, List.of()), after);
    if (!next.isPartitioned()) {
      noteChanged(old.storage(), next.storage(), after);
    }
  }

  private void put(Table table, Edit.PutPartition put) {
    Optional<Partition> old = partition(table.name(), put.name());
    if (old.isPresent()) {
      State after = State.of(table, List.of(put.partition()));
      add(
          Kind.ALTER_PARTITION,
          table.name().database(),
          State.of(table, List.of(old.get())),
          after);
      noteChanged(old.get().storage(), put.partition().storage(), after);
    } else if (!renamed.contains(table.name())) {
      addToBatch(Kind.ADD_PARTITION, table, put.partition());
    }
  }

  private void noteChanged(StorageDescriptor old, StorageDescriptor next, State state) {
    if (next.location() != null && next.location().equals(old.location())) {
      changed.put(next.location(), state);
    }
  }

  /// Partitions that one commit adds to a table, or drops, one after the other share an event.
  private void addToBatch(Kind kind, Table table, Partition partition) {
    CatalogEvent last = events.isEmpty() ? null : events.getLast();
    if (last == null
        || last.kind() != kind
        || last.subject().table() != table
        || last.subject().partitions().size() == MAX_PARTITIONS_OF_EVENT) {
      State batch = State.of(table, new ArrayList<>());
      boolean added = kind == Kind.ADD_PARTITION;
      add(kind, table.name().database(), added ? State.NONE : batch, added ? batch : State.NONE);
    }
    events.getLast().subject().partitions().add(partition);
  }

  private void noteInserts(Intent intent) {
    Map<Location, List<String>> arrivals = new HashMap<>();
    Set<Location> emptied = new HashSet<>();
    Stream.concat(intent.published().stream(), intent.arrivals().stream().map(Intent.Move::to))
        .forEach(
            file ->
                arrivals
                    .computeIfAbsent(file.parent(), _ -> new ArrayList<>())
                    .add(file.toString()));
    intent.moves().forEach(move -> emptied.add(move.from().parent()));
    intent.retired().forEach(move -> emptied.add(move.from()));
    changed.forEach(
        (location, state) -> {
          Location folder = Location.parse(location);
          List<String> files = arrivals.getOrDefault(folder, List.of());
          if (!files.isEmpty() || emptied.contains(folder)) {
            events.add(
                CatalogEvent.insert(
                    Objects.requireNonNull(state.table()),
                    state.partitions(),
                    files,
                    emptied.contains(folder)));
          }
        });
  }

  private void add(Kind kind, String database, State before, State after) {
    events.add(new CatalogEvent(kind, database, before, after));
  }

  private Optional<Database> database(String name) {
    return sql.first(
        "SELECT document FROM skep_databases WHERE name = ?",
        row -> Documents.read(row.getString(1), Database.class),
        name);
  }

  private Optional<Table> table(TableName name) {
    if (!tables.containsKey(name)) {
      sql.first(
              "SELECT document FROM skep_tables WHERE database_name = ? AND name = ?",
              row -> Documents.read(row.getString(1), Table.class),
              name.database(),
              name.table())
          .ifPresent(table -> tables.put(name, table));
    }
    return Optional.ofNullable(tables.get(name));
  }

  private Optional<Partition> partition(TableName table, String name) {
    return Optional.ofNullable(partitions.getOrDefault(table, Map.of()).get(name));
  }
}
