package dev.skep.session.inspect;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.tree.Inspection;
import dev.skep.metastore.Partition;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.Table;
import dev.skep.session.catalog.TablePartitions;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `SHOW TABLE EXTENDED`: a few lines on each table.
record ShowTableStatus(Inspection.ShowTableStatus statement) implements Command {
  @Override
  public Output run(StatementContext context) {
    List<Table> tables =
        ShowTables.find(context, statement.database(), statement.pattern())
            .filter(
                table ->
                    statement.partition().isEmpty()
                        || table.name().table().equalsIgnoreCase(statement.pattern()))
            .toList();
    if (!statement.partition().isEmpty() && tables.isEmpty()) {
      throw new SkepException(
          ErrorCode.TABLE_NOT_FOUND,
          "Table not found '"
              + statement.pattern()
              + "': with PARTITION, the pattern must be a table's whole name");
    }
    List<String> lines = new ArrayList<>();
    for (Table table : tables) {
      Partition partition = PartitionLookup.find(context, table, statement.partition());
      StorageDescriptor storage = partition == null ? table.storage() : partition.storage();
      lines.addAll(
          List.of(
              "tableName:" + table.name().table(),
              "owner:" + table.owner().name(),
              "location:" + storage.location(),
              "inputformat:" + storage.format().inputFormat(),
              "outputformat:" + storage.format().outputFormat(),
              "columns:" + ThriftText.declaration("columns", storage.columns()),
              "partitioned:" + table.isPartitioned(),
              "partitionColumns:"
                  + ThriftText.declaration("partition_columns", table.partitionColumns())));
      if (!table.isView()) {
        lines.addAll(fileFacts(context, table, partition));
      }
      lines.add("");
    }
    return Output.lines("tab_name", lines);
  }

  /// A store keeps no time of last access, so that is the time of the last change too.
  private static List<String> fileFacts(
      StatementContext context, Table table, @Nullable Partition partition) {
    List<Location> folders =
        storages(context, table, partition)
            .map(storage -> Location.parse(requireNonNull(storage.location())))
            .toList();
    List<FileStatus> files =
        context.catalog().snapshotOf(table.name()).list(folders).values().stream()
            .flatMap(List::stream)
            .toList();
    LongSummaryStatistics sizes = files.stream().mapToLong(FileStatus::length).summaryStatistics();
    long changed =
        files.stream()
            .map(FileStatus::modified)
            .max(Comparator.naturalOrder())
            .orElse(Instant.ofEpochSecond(table.createTime()))
            .toEpochMilli();
    return List.of(
        "totalNumberFiles:" + files.size(),
        "totalFileSize:" + sizes.getSum(),
        "maxFileSize:" + (files.isEmpty() ? 0 : sizes.getMax()),
        "minFileSize:" + (files.isEmpty() ? 0 : sizes.getMin()),
        "lastAccessTime:" + changed,
        "lastUpdateTime:" + changed);
  }

  private static Stream<StorageDescriptor> storages(
      StatementContext context, Table table, @Nullable Partition partition) {
    if (partition != null || !table.isPartitioned()) {
      return Stream.of(partition == null ? table.storage() : partition.storage());
    }
    return new TablePartitions(context.catalog(), table, context.functions())
        .all().values().stream().map(Partition::storage);
  }
}
