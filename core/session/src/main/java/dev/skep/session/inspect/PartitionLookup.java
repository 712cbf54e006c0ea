package dev.skep.session.inspect;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.error.Suggestions;
import dev.skep.hiveql.tree.PartitionValue;
import dev.skep.metastore.Column;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.session.command.StatementContext;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds the partitions that the PARTITION clause of a SHOW or DESCRIBE names.
final class PartitionLookup {
  private PartitionLookup() {}

  /// The one partition that the clause names in full; null if there is no clause.
  static @Nullable Partition find(
      StatementContext context, Table table, List<PartitionValue> clause) {
    if (clause.isEmpty()) {
      return null;
    }
    List<String> names = names(context, table, clause);
    if (names.size() != 1 || clause.size() != table.partitionColumns().size()) {
      throw new SkepException(
          ErrorCode.PARTITION_NOT_FOUND,
          "Partition not found (%s) in %s; SHOW PARTITIONS lists those that exist"
              .formatted(
                  clause.stream()
                      .map(entry -> entry.column() + "=" + entry.value())
                      .collect(Collectors.joining(", ")),
                  table.name()));
    }
    return context.catalog().partitions(table.name(), names).get(names.getFirst());
  }

  /// The names of the partitions that have all the values that the clause gives.
  static List<String> names(StatementContext context, Table table, List<PartitionValue> clause) {
    if (!table.isPartitioned()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "Table " + table.name() + " is not a partitioned table");
    }
    List<String> columns = Column.names(table.partitionColumns());
    Stream<String> names = context.catalog().partitionNames(table.name()).stream();
    for (PartitionValue entry : clause) {
      int position = columns.indexOf(entry.column());
      if (position < 0) {
        throw new SkepException(
            ErrorCode.COLUMN_NOT_FOUND,
            entry.column()
                + " is not a partition column of "
                + table.name()
                + Suggestions.didYouMean(entry.column(), columns));
      }
      if (entry.value() != null) {
        names =
            names.filter(name -> PartitionNames.values(name).get(position).equals(entry.value()));
      }
    }
    return names.toList();
  }
}
