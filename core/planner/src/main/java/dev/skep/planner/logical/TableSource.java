package dev.skep.planner.logical;

import dev.skep.columns.type.Field;
import dev.skep.engine.plan.ScanColumn;
import dev.skep.engine.plan.ScanSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A stored table as one statement sees it. Every mention of a table in a statement has the same
/// object.
public interface TableSource {
  /// `database.table`
  String name();

  List<Field> dataColumns();

  List<Field> partitionColumns();

  /// The data columns, then the partition columns.
  default List<ScanColumn> scanColumns() {
    return Plans.concat(
        ScanColumn.of(dataColumns(), ScanColumn.Origin.DATA),
        ScanColumn.of(partitionColumns(), ScanColumn.Origin.PARTITION));
  }

  /// The hidden columns that the table's layout adds, in the order of `ReadRequest.layoutColumn`.
  default List<Field> layoutColumns() {
    return List.of();
  }

  /// The values of each partition, in the classes of `Values`. A table without partition columns
  /// has one, empty.
  List<List<@Nullable Object>> partitions();

  /// Lists the files of some partitions, given by their positions in [#partitions]. Each is listed
  /// once for the statement, however often it is asked for.
  ScanSource files(List<Integer> partitions);

  default ScanSource allFiles() {
    return files(IntStream.range(0, partitions().size()).boxed().toList());
  }

  /// Empty if no file can be left out for its bucket.
  default Optional<BucketLayout> buckets() {
    return Optional.empty();
  }

  /// The query whose rows these are, if the statement itself has stored them.
  default Optional<BoundQuery> origin() {
    return Optional.empty();
  }
}
