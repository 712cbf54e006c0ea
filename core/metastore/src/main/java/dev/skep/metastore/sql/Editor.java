package dev.skep.metastore.sql;

import dev.skep.metastore.AccessEdit;
import dev.skep.metastore.Attachment;
import dev.skep.metastore.Database;
import dev.skep.metastore.Documents;
import dev.skep.metastore.Edit;
import dev.skep.metastore.Partition;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.metastore.Undoable;
import dev.skep.storage.Location;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Makes one commit's edits inside a write transaction.
final class Editor {
  private final Sql sql;
  private final long basis;
  private final long commit;
  private final AccessEditor access;
  private final Map<Long, PartitionRows> partitions = new HashMap<>();
  private final Map<TableName, Long> claimed = new HashMap<>();

  Editor(Sql sql, long basis, long commit) {
    this.sql = sql;
    this.basis = basis;
    this.commit = commit;
    access = new AccessEditor(sql, basis, commit);
  }

  /// @return false if what the edit names is not as it was at the basis
  boolean make(Edit edit) {
    return switch (edit) {
      case Edit.CreateDatabase(Database database) ->
          !hasDatabase(database.name())
              && sql.update(
                      "INSERT INTO skep_databases VALUES (?, ?, ?)",
                      database.name(),
                      commit,
                      Documents.write(database))
                  == 1;
      case Edit.AlterDatabase(Database database) ->
          sql.update(
                  "UPDATE skep_databases SET changed = ?, document = ? WHERE name = ? AND changed <= ?",
                  commit,
                  Documents.write(database),
                  database.name(),
                  basis)
              == 1;
      case Edit.DropDatabase(String name) ->
          sql.number("SELECT 1 FROM skep_tables WHERE database_name = ? LIMIT 1", name).isEmpty()
              && sql.update(
                      "DELETE FROM skep_databases WHERE name = ? AND changed <= ?", name, basis)
                  == 1
              && access.forgetDatabase(name);
      case Edit.CreateTable(Table table) -> createTable(table);
      case Edit.AlterTable(TableName name, Table table) ->
          (name.equals(table.name()) || isFree(table.name()))
              && withTable(name, id -> alterTable(id, name, table));
      case Edit.DropTable(TableName name) -> withTable(name, id -> dropTable(id, name));
      case Edit.TouchTable(TableName name) -> withTable(name, _ -> {});
      case Edit.PutPartition(TableName table, String name, Partition partition) ->
          withTable(
              table,
              id -> partitionsOf(id).put(name, partition, location(partition.storage()), commit));
      case Edit.DropPartition(TableName table, String name) ->
          withTable(table, id -> partitionsOf(id).drop(name));
      case Edit.KeepUndo undo -> {
        TableName table = undo.table();
        yield table == null ? keepUndo(null, undo) : withTable(table, id -> keepUndo(id, undo));
      }
      case Edit.KeepUndoable keep ->
          withTable(keep.undoable().table().name(), id -> keepUndoable(id, keep));
      case Edit.Undone undone ->
          sql.update(
                      "DELETE FROM skep_undoables WHERE table_id = ? AND commit_number = ? AND expires > ?",
                      undone.tableId(),
                      undone.commit(),
                      System.currentTimeMillis())
                  == 1
              && withTable(undone.table(), id -> adopt(id, undone));
      case Edit.Access(AccessEdit change) -> access.make(change);
      case Edit.Attach(Attachment attachment, String document) -> attach(attachment, document);
      case Edit.Relink relink -> new LineageRows(sql).relink(relink);
      case Edit.Post post -> new LineageRows(sql).post(post, commit);
      case Edit.Settle(long pending) -> settle(sql, pending);
      case Edit.PurgeUndo(TableName table) -> withTable(table, this::purge);
    };
  }

  private boolean attach(Attachment attachment, @Nullable String document) {
    Attachments rows = new Attachments(sql);
    return switch (attachment) {
      case Attachment.Function function -> rows.putFunction(function, document, basis, commit);
      case Attachment.Statistics(TableName table, String partition) ->
          withTable(table, id -> rows.putStatistics(id, partition, document));
      case Attachment.LoadDone(TableName table, String partitions) ->
          withTable(table, id -> rows.putLoadDone(id, partitions, document));
    };
  }

  /// @return false if the commit was not pending
  static boolean settle(Sql sql, long commit) {
    return sql.update(
            "UPDATE skep_commits SET pending = 0 WHERE number = ? AND pending = 1", commit)
        == 1;
  }

  private boolean withTable(TableName name, Consumer<Long> action) {
    if (!claimed.containsKey(name)) {
      Optional<Long> id =
          sql.number(
              "SELECT id FROM skep_tables WHERE database_name = ? AND name = ? AND changed <= ?",
              name.database(),
              name.table(),
              basis);
      if (id.isEmpty()) {
        return false;
      }
      sql.update("UPDATE skep_tables SET changed = ? WHERE id = ?", commit, id.get());
      claimed.put(name, id.get());
    }
    action.accept(claimed.get(name));
    return true;
  }

  private boolean hasDatabase(String name) {
    return sql.number("SELECT 1 FROM skep_databases WHERE name = ?", name).isPresent();
  }

  private boolean isFree(TableName name) {
    return hasDatabase(name.database())
        && sql.number(
                "SELECT 1 FROM skep_tables WHERE database_name = ? AND name = ?",
                name.database(),
                name.table())
            .isEmpty();
  }

  private boolean createTable(Table table) {
    if (!isFree(table.name())) {
      return false;
    }
    sql.update("UPDATE skep_state SET last_table_id = last_table_id + 1");
    long id = sql.number("SELECT last_table_id FROM skep_state").orElseThrow();
    sql.update(
        "INSERT INTO skep_tables VALUES (?, ?, ?, ?, ?, ?, ?)",
        id,
        table.name().database(),
        table.name().table(),
        commit,
        location(table.storage()),
        table.type().name(),
        Documents.write(table));
    claimed.put(table.name(), id);
    return true;
  }

  private void alterTable(long id, TableName name, Table table) {
    sql.update(
        "UPDATE skep_tables SET database_name = ?, name = ?, location = ?, kind = ?, document = ? WHERE id = ?",
        table.name().database(),
        table.name().table(),
        location(table.storage()),
        table.type().name(),
        Documents.write(table),
        id);
    if (!name.equals(table.name())) {
      new WriteIdRows(sql).rename(name, table.name());
    }
    claimed.remove(name);
    claimed.put(table.name(), id);
  }

  private void dropTable(long id, TableName name) {
    partitionsOf(id).dropAll();
    sql.update("DELETE FROM skep_tables WHERE id = ?", id);
    access.forgetTable(id);
    new CompactionRows(sql).forget(name);
    claimed.remove(name);
  }

  private PartitionRows partitionsOf(long table) {
    return partitions.computeIfAbsent(table, _ -> new PartitionRows(sql, table));
  }

  private boolean keepUndo(@Nullable Long table, Edit.KeepUndo undo) {
    return sql.update(
            "INSERT INTO skep_undo VALUES (?, ?, ?, ?)",
            undo.folder().toString(),
            table,
            commit,
            undo.until().toEpochMilli())
        == 1;
  }

  private void keepUndoable(long table, Edit.KeepUndoable keep) {
    Undoable undoable = keep.undoable();
    sql.update(
        "INSERT INTO skep_undoables VALUES (?, ?, ?, ?, ?)",
        table,
        commit,
        undoable.dropped() ? undoable.table().name().toString() : null,
        keep.until().toEpochMilli(),
        Documents.write(undoable));
  }

  private void adopt(long table, Edit.Undone undone) {
    // The undo folders must stay until this commit has taken its files out of them.
    sql.update(
        "UPDATE skep_undo SET commit_number = ? WHERE table_id = ? AND commit_number = ?",
        commit,
        undone.tableId(),
        undone.commit());
    sql.update("UPDATE skep_undo SET table_id = ? WHERE table_id = ?", table, undone.tableId());
    sql.update(
        "UPDATE skep_undoables SET table_id = ? WHERE table_id = ?", table, undone.tableId());
  }

  private void purge(long table) {
    sql.update("UPDATE skep_undo SET expires = 0 WHERE table_id = ?", table);
    sql.update("DELETE FROM skep_undoables WHERE table_id = ?", table);
  }

  /// In the one spelling that lookups use.
  private static @Nullable String location(StorageDescriptor storage) {
    return storage.location() == null ? null : Location.parse(storage.location()).toString();
  }
}
