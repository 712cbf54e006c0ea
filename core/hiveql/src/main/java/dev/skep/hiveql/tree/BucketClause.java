package dev.skep.hiveql.tree;

import java.util.List;

/// `CLUSTERED BY (columns) [SORTED BY (sortedBy)] INTO count BUCKETS`
public record BucketClause(List<String> columns, List<SortedColumn> sortedBy, int count) {
  public record SortedColumn(String name, boolean descending) {}
}
