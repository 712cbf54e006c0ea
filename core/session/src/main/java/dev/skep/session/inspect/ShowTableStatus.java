package dev.skep.session.inspect;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.tree.Inspection;
import dev.skep.metastore.Column;
import dev.skep.metastore.Partition;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.Table;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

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
              "columns:" + struct("columns", storage.columns()),
              "partitioned:" + table.isPartitioned(),
              "partitionColumns:" + struct("partition_columns", table.partitionColumns()),
              ""));
    }
    return Output.lines("tab_name", lines);
  }

  private static String struct(String name, List<Column> columns) {
    return columns.isEmpty()
        ? ""
        : columns.stream()
            .map(column -> column.typeName() + " " + column.name())
            .collect(Collectors.joining(", ", "struct " + name + " { ", "}"));
  }
}
