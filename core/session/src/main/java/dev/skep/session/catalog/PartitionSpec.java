package dev.skep.session.catalog;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.error.Suggestions;
import dev.skep.functions.FunctionContext;
import dev.skep.hiveql.tree.PartitionValue;
import dev.skep.metastore.Column;
import dev.skep.metastore.Table;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A PARTITION clause, checked against its table.
///
/// @param values one for each partition column, in its usual spelling; null where none was given
public record PartitionSpec(Table table, List<@Nullable String> values) {
  public static PartitionSpec of(
      Table table, List<PartitionValue> clause, FunctionContext context) {
    PartitionText text = new PartitionText(table, context);
    List<@Nullable String> values =
        Arrays.asList(new @Nullable String[table.partitionColumns().size()]);
    Set<String> seen = new HashSet<>();
    for (PartitionValue entry : clause) {
      int position = position(table, entry.column());
      if (!seen.add(entry.column())) {
        throw new SkepException(
            ErrorCode.INVALID_STATEMENT,
            "The PARTITION clause names " + entry.column() + " twice; give it once");
      }
      String value = entry.value();
      values.set(position, value == null ? null : text.normalise(position, value));
    }
    return new PartitionSpec(table, values);
  }

  /// The position of a name among the partition columns.
  public static int position(Table table, String column) {
    requirePartitioned(table);
    List<String> columns = Column.names(table.partitionColumns());
    if (!columns.contains(column)) {
      throw new SkepException(
          ErrorCode.COLUMN_NOT_FOUND,
          "%s is not a partition column of %s%s"
              .formatted(column, table.name(), Suggestions.didYouMean(column, columns)));
    }
    return columns.indexOf(column);
  }

  public static void requirePartitioned(Table table) {
    if (!table.isPartitioned()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT, "Table " + table.name() + " is not a partitioned table");
    }
  }

  /// The values before the first column that has none.
  public List<String> leading() {
    return values.stream().takeWhile(Objects::nonNull).map(Objects::requireNonNull).toList();
  }

  /// @param partition its values in their usual spelling
  public boolean matches(List<String> partition) {
    return IntStream.range(0, values.size())
        .allMatch(i -> values.get(i) == null || partition.get(i).equals(values.get(i)));
  }

  public boolean isComplete() {
    return leading().size() == values.size();
  }

  /// The values, where the clause must name one partition.
  public List<String> complete() {
    if (!isComplete()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "The PARTITION clause must give a value for each partition column of %s (%s)"
              .formatted(table.name(), String.join(", ", Column.names(table.partitionColumns()))));
    }
    return leading();
  }

  /// The values, where only the last columns may lack one.
  public List<String> prefix() {
    List<String> leading = leading();
    if (values.stream().filter(Objects::nonNull).count() != leading.size()) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "The partition column %s of %s needs a value, since a later one has one"
              .formatted(table.partitionColumns().get(leading.size()).name(), table.name()));
    }
    return leading;
  }

  public SkepException notFound() {
    return new SkepException(
        ErrorCode.PARTITION_NOT_FOUND,
        "Partition not found (%s) in %s; SHOW PARTITIONS lists those that exist"
            .formatted(
                IntStream.range(0, values.size())
                    .filter(i -> values.get(i) != null)
                    .mapToObj(i -> table.partitionColumns().get(i).name() + "=" + values.get(i))
                    .collect(Collectors.joining(", ")),
                table.name()));
  }
}
