package dev.skep.hiveql.tree;

import org.jspecify.annotations.Nullable;

/// The name of a table or view, in lower case. Without a database it means the current one.
public record QualifiedName(@Nullable String database, String name, Position position) {
  public String databaseOr(String current) {
    return database == null ? current : database;
  }

  @Override
  public String toString() {
    return database == null ? name : database + "." + name;
  }
}
