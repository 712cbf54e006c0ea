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
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Catalog records as Hive's Thrift classes print themselves, which DESCRIBE EXTENDED shows and
/// scripts search for `location:` and the like.
final class ThriftText {
  /// A word that is not the name of a struct's field.
  private static final Pattern TYPE_WORD = Pattern.compile("\\b\\w++(?!:)");

  private static final Map<String, String> TYPES =
      Map.of(
          "tinyint",
          "byte",
          "smallint",
          "i16",
          "int",
          "i32",
          "bigint",
          "i64",
          "boolean",
          "bool",
          "array",
          "list");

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
        "rewriteEnabled:false",
        "catName:hive",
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

  /// Columns as the fields of a Thrift struct; nothing if there are none.
  static String declaration(String name, List<Column> columns) {
    return columns.isEmpty()
        ? ""
        : columns.stream()
            .map(column -> type(column.typeName()) + " " + column.name())
            .collect(Collectors.joining(", ", "struct " + name + " { ", "}"));
  }

  private static String type(String hiveType) {
    return TYPE_WORD
        .matcher(hiveType)
        .replaceAll(word -> TYPES.getOrDefault(word.group(), word.group()));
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
        "skewedInfo:"
            + struct(
                "SkewedInfo",
                "skewedColNames:" + storage.skew().columns(),
                "skewedColValues:" + storage.skew().values(),
                "skewedColValueLocationMaps:{}"),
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
