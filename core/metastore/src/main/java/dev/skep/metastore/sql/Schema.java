package dev.skep.metastore.sql;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.util.List;
import java.util.stream.Stream;

/// Makes the metastore's tables and brings older ones up to date.
///
/// Whatever is looked up has a column. The rest of each record is a JSON document, so that a
/// further field needs no migration.
final class Schema {
  /// Version `n` of the schema is the result of the first `n` of these. One that has been released
  /// never changes. They keep to what each [Dialect] can translate: the types BIGINT, INTEGER,
  /// VARCHAR and TEXT, and keys of at most 1,000 characters.
  private static final List<String> MIGRATIONS =
      List.of(
          """
          CREATE TABLE skep_state (
            schema_version INTEGER NOT NULL, version BIGINT NOT NULL, last_table_id BIGINT NOT NULL);
          CREATE TABLE skep_receipts (
            writer VARCHAR(36) NOT NULL PRIMARY KEY, serial_number BIGINT NOT NULL,
            written BIGINT NOT NULL);
          CREATE INDEX skep_receipts_written ON skep_receipts (written);
          CREATE TABLE skep_leases (id VARCHAR(36) NOT NULL PRIMARY KEY, document TEXT NOT NULL);
          CREATE TABLE skep_databases (
            name VARCHAR(128) NOT NULL PRIMARY KEY, changed BIGINT NOT NULL, document TEXT NOT NULL);
          CREATE TABLE skep_tables (
            id BIGINT NOT NULL PRIMARY KEY, database_name VARCHAR(128) NOT NULL,
            name VARCHAR(256) NOT NULL, changed BIGINT NOT NULL, location VARCHAR(4000),
            kind VARCHAR(32) NOT NULL, document TEXT NOT NULL, UNIQUE (database_name, name));
          CREATE INDEX skep_tables_kind ON skep_tables (kind);
          CREATE INDEX skep_tables_location ON skep_tables (location);
          CREATE TABLE skep_partitions (
            table_id BIGINT NOT NULL, name VARCHAR(767) NOT NULL, location VARCHAR(4000),
            document TEXT NOT NULL, changed BIGINT NOT NULL, PRIMARY KEY (table_id, name));
          CREATE INDEX skep_partitions_location ON skep_partitions (location);
          CREATE TABLE skep_layouts (
            table_id BIGINT NOT NULL, id VARCHAR(36) NOT NULL, document TEXT NOT NULL,
            PRIMARY KEY (table_id, id));
          CREATE TABLE skep_access (changed BIGINT NOT NULL);
          CREATE TABLE skep_roles (name VARCHAR(128) NOT NULL PRIMARY KEY, document TEXT NOT NULL);
          CREATE TABLE skep_members (
            member_kind VARCHAR(8) NOT NULL, member_name VARCHAR(256) NOT NULL,
            role_name VARCHAR(128) NOT NULL, document TEXT NOT NULL,
            PRIMARY KEY (member_kind, member_name, role_name));
          CREATE TABLE skep_grants (
            table_id BIGINT NOT NULL, database_name VARCHAR(128) NOT NULL,
            grantee_kind VARCHAR(8) NOT NULL, grantee VARCHAR(256) NOT NULL,
            privilege_name VARCHAR(128) NOT NULL, grantor_kind VARCHAR(8) NOT NULL,
            grantor VARCHAR(256) NOT NULL, grantable INTEGER NOT NULL, granted BIGINT NOT NULL);
          CREATE INDEX skep_grants_object ON skep_grants (table_id, database_name);
          CREATE TABLE skep_service (
            uuid VARCHAR(36) NOT NULL PRIMARY KEY, event_life BIGINT NOT NULL,
            last_event_id BIGINT NOT NULL);
          CREATE TABLE skep_events (
            id BIGINT NOT NULL PRIMARY KEY, logged BIGINT NOT NULL, document TEXT NOT NULL);
          CREATE INDEX skep_events_logged ON skep_events (logged);
          CREATE TABLE skep_counters (
            last_transaction BIGINT NOT NULL, last_commit BIGINT NOT NULL, last_lock BIGINT NOT NULL,
            last_compaction BIGINT NOT NULL);
          CREATE TABLE skep_transactions (
            id BIGINT NOT NULL PRIMARY KEY, aborted INTEGER NOT NULL, compacts INTEGER NOT NULL,
            seen BIGINT NOT NULL, started BIGINT NOT NULL, renewed BIGINT NOT NULL,
            life BIGINT NOT NULL, document TEXT NOT NULL);
          CREATE TABLE skep_locks (
            id BIGINT NOT NULL PRIMARY KEY, transaction_id BIGINT NOT NULL, renewed BIGINT NOT NULL,
            expires BIGINT NOT NULL, document TEXT NOT NULL);
          CREATE TABLE skep_last_write_ids (
            table_name VARCHAR(400) NOT NULL PRIMARY KEY, write_id BIGINT NOT NULL);
          CREATE TABLE skep_write_ids (
            table_name VARCHAR(400) NOT NULL, write_id BIGINT NOT NULL, transaction_id BIGINT NOT NULL,
            aborted INTEGER NOT NULL, settled BIGINT NOT NULL, PRIMARY KEY (table_name, write_id));
          CREATE INDEX skep_write_ids_transaction ON skep_write_ids (transaction_id);
          CREATE INDEX skep_write_ids_settled ON skep_write_ids (settled);
          CREATE TABLE skep_writes (
            transaction_id BIGINT NOT NULL, table_name VARCHAR(400) NOT NULL,
            partition_name VARCHAR(767) NOT NULL, removes INTEGER NOT NULL, committed BIGINT NOT NULL);
          CREATE INDEX skep_writes_transaction ON skep_writes (transaction_id);
          CREATE INDEX skep_writes_committed ON skep_writes (committed);
          CREATE TABLE skep_compactions (
            id BIGINT NOT NULL PRIMARY KEY, table_name VARCHAR(400) NOT NULL,
            partition_name VARCHAR(767) NOT NULL, transaction_id BIGINT NOT NULL,
            document TEXT NOT NULL);
          CREATE INDEX skep_compactions_transaction ON skep_compactions (transaction_id);
          CREATE INDEX skep_compactions_table ON skep_compactions (table_name);
          CREATE TABLE skep_functions (
            database_name VARCHAR(128) NOT NULL, name VARCHAR(256) NOT NULL, document TEXT NOT NULL,
            PRIMARY KEY (database_name, name));
          CREATE TABLE skep_attachments (
            table_id BIGINT NOT NULL, kind INTEGER NOT NULL, name VARCHAR(767) NOT NULL,
            document TEXT NOT NULL, PRIMARY KEY (table_id, kind, name));
          CREATE TABLE skep_links (
            target_key BIGINT NOT NULL, id BIGINT NOT NULL, source_key BIGINT NOT NULL,
            written BIGINT NOT NULL, document TEXT NOT NULL, PRIMARY KEY (target_key, id));
          CREATE INDEX skep_links_source ON skep_links (source_key);
          CREATE TABLE skep_outbox (
            name VARCHAR(32) NOT NULL, number BIGINT NOT NULL, document TEXT NOT NULL,
            PRIMARY KEY (name, number));
          CREATE TABLE skep_commits (
            number BIGINT NOT NULL PRIMARY KEY, pending INTEGER NOT NULL,
            committed BIGINT NOT NULL, intent TEXT NOT NULL);
          CREATE INDEX skep_commits_pending ON skep_commits (pending, committed);
          CREATE TABLE skep_undo (
            folder VARCHAR(4000) NOT NULL, table_id BIGINT, commit_number BIGINT NOT NULL,
            expires BIGINT NOT NULL);
          CREATE INDEX skep_undo_expires ON skep_undo (expires);
          CREATE TABLE skep_undoables (
            table_id BIGINT NOT NULL, commit_number BIGINT NOT NULL, dropped_name VARCHAR(512),
            expires BIGINT NOT NULL, document TEXT NOT NULL, PRIMARY KEY (table_id, commit_number));
          CREATE INDEX skep_undoables_dropped ON skep_undoables (dropped_name);
          CREATE INDEX skep_undoables_expires ON skep_undoables (expires);
          CREATE INDEX skep_undo_table ON skep_undo (table_id);
          CREATE INDEX skep_partitions_changed ON skep_partitions (table_id, changed)
          """);

  private Schema() {}

  /// Of several processes that start together, only one finds work to do.
  static void prepare(Dialect dialect, Transactions transactions) {
    if (transactions.use(sql -> version(dialect, sql)) == MIGRATIONS.size()) {
      return;
    }
    transactions.requireWritable();
    transactions
        .begin(
            sql -> {
              dialect.beginMigration(sql);
              migrate(dialect, sql);
              sql.update("COMMIT");
              return sql;
            })
        .close();
  }

  private static void migrate(Dialect dialect, Sql sql) {
    for (String migration : MIGRATIONS.subList(version(dialect, sql), MIGRATIONS.size())) {
      for (String statement : migration.split(";", -1)) {
        dialect.define(sql, statement);
      }
    }
    if (sql.number("SELECT 1 FROM skep_state").isEmpty()) {
      sql.update("INSERT INTO skep_state VALUES (0, 0, 0)");
    }
    if (sql.number("SELECT 1 FROM skep_counters").isEmpty()) {
      sql.update("INSERT INTO skep_counters VALUES (0, 0, 0, 0)");
    }
    sql.update("UPDATE skep_state SET schema_version = ?", MIGRATIONS.size());
  }

  /// Refuses a schema that this release does not know.
  static int requireKnown(Dialect dialect, int version) {
    if (version > MIGRATIONS.size()) {
      throw new SkepException(
          ErrorCode.METASTORE_FAILED,
          "The metastore %s has schema version %d, and this Skep knows versions up to %d; use the newer Skep that wrote it"
              .formatted(dialect.label(), version, MIGRATIONS.size()));
    }
    return version;
  }

  private static int version(Dialect dialect, Sql sql) {
    if (dialect.hasTable(sql, "skep_state")) {
      return requireKnown(
          dialect, sql.number("SELECT schema_version FROM skep_state").orElse(0L).intValue());
    }
    if (Stream.of("dbs", "tbls", "sds").allMatch(table -> dialect.hasTable(sql, table))) {
      throw new SkepException(
          ErrorCode.METASTORE_FAILED,
          "The database %s holds Hive's own metastore, which Skep leaves untouched. To work on its tables, set hive.metastore.uris to Hive's metastore service. To copy them, name an empty database in javax.jdo.option.ConnectionURL and run: skep metastore import thrift://HOST:9083"
              .formatted(dialect.label()));
    }
    return 0;
  }
}
