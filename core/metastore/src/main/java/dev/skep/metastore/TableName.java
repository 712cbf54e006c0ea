package dev.skep.metastore;

import java.util.Locale;

/// Names a table or view. Names are held in lower case, since HiveQL ignores their case.
public record TableName(String database, String table) {
  public TableName {
    database = database.toLowerCase(Locale.ROOT);
    table = table.toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
