package dev.skep.metastore;

import java.util.List;

/// `CLUSTERED BY … SORTED BY … INTO … BUCKETS`.
///
/// @param count -1, as in Hive, for a table without buckets
public record Bucketing(int count, List<String> columns, List<SortColumn> sortedBy) {
  public static final Bucketing NONE = new Bucketing(-1, List.of(), List.of());

  public record SortColumn(String name, boolean ascending) {}

  public Bucketing {
    columns = List.copyOf(columns);
    sortedBy = List.copyOf(sortedBy);
  }

  public boolean hasBuckets() {
    return count > 0 && !columns.isEmpty();
  }
}
