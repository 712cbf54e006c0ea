package dev.skep.session.inspect;

import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Column;
import dev.skep.metastore.Partition;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.ViewText;
import dev.skep.session.settings.Secrets;
import java.util.List;

/// Catalog records as Hive's Thrift classes print themselves, which DESCRIBE EXTENDED shows and
/// scripts search for `location:` and the like.
final class ThriftText {
  private ThriftText() {}

  static String of(Table table) {
    ViewText view = table.view();
    return struct(
        "Table",
        "tableName:" + table.name().table(),
        "dbName:" + table.name().database(),
        "owner:" + table.owner().name(),
        "createTime:" + table.createTime(),
        "lastAccessTime:" + table.lastAccessTime(),
        "retention:" + table.retention(),
        "sd:" + of(table.storage()),
        "partitionKeys:" + of(table.partitionColumns()),
        "parameters:" + Secrets.mask(table.parameters()),
        "viewOriginalText:" + (view == null ? null : view.original()),
        "viewExpandedText:" + (view == null ? null : view.expanded()),
        "tableType:" + table.type(),
        "ownerType:" + table.owner().kind());
  }

  static String of(Table table, Partition partition) {
    return struct(
        "Partition",
        "values:" + partition.values(),
        "dbName:" + table.name().database(),
        "tableName:" + table.name().table(),
        "createTime:" + partition.createTime(),
        "lastAccessTime:" + partition.lastAccessTime(),
        "sd:" + of(partition.storage()),
        "parameters:" + Secrets.mask(partition.parameters()));
  }

  static List<String> sortColumns(Bucketing buckets) {
    return buckets.sortedBy().stream()
        .map(key -> struct("Order", "col:" + key.name(), "order:" + (key.ascending() ? 1 : 0)))
        .toList();
  }

  private static String of(StorageDescriptor storage) {
    StorageFormat format = storage.format();
    return struct(
        "StorageDescriptor",
        "cols:" + of(storage.columns()),
        "location:" + storage.location(),
        "inputFormat:" + format.inputFormat(),
        "outputFormat:" + format.outputFormat(),
        "compressed:" + storage.compressed(),
        "numBuckets:" + storage.bucketing().count(),
        "serdeInfo:"
            + struct(
                "SerDeInfo",
                "name:" + format.serdeName(),
                "serializationLib:" + format.serde(),
                "parameters:" + Secrets.mask(format.serdeParameters())),
        "bucketCols:" + storage.bucketing().columns(),
        "sortCols:" + sortColumns(storage.bucketing()),
        "parameters:" + Secrets.mask(storage.parameters()),
        "storedAsSubDirectories:" + storage.skew().storedAsDirectories());
  }

  private static List<String> of(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                struct(
                    "FieldSchema",
                    "name:" + column.name(),
                    "type:" + column.typeName(),
                    "comment:" + column.comment()))
        .toList();
  }

  private static String struct(String name, String... fields) {
    return name + "(" + String.join(", ", fields).replace("\t", "\\t").replace("\n", "\\n") + ")";
  }
}
