package dev.skep.metastore.sql;

/// What differs between the databases that can hold the catalog. All other SQL here is common to
/// SQLite, PostgreSQL and MySQL.
interface Dialect {
  /// Names the database in messages.
  String label();

  Sql connect();

  /// Begins a transaction whose reads all see one state.
  void beginRead(Sql sql);

  /// Begins a transaction once no other writer has one.
  void beginWrite(Sql sql);

  boolean hasTable(Sql sql, String name);

  /// Whether every open read transaction sees all that was committed before this call. It may say
  /// no when unsure.
  boolean readersAreCurrent(Sql sql);
}
