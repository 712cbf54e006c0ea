package dev.skep.session.export;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Column;
import dev.skep.metastore.Owner;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.session.catalog.Stamps;
import dev.skep.storage.Location;
import java.time.Instant;
import java.util.List;

/// What the `_metadata` file of an export says: the records of Hive's metastore, by the numbers of
/// their Thrift fields. Constraints and skew are not part of it.
record Manifest(Table table, List<Partition> partitions) {
  static final String FILE = "_metadata";

  /// Where an export keeps the files of a partition, or with no values, of the table.
  Location folderOf(Location export, List<String> values) {
    return export.child(
        values.isEmpty() ? "data" : PartitionNames.of(table.partitionColumns(), values));
  }

  String write() {
    JsonArray parts = new JsonArray();
    partitions.forEach(partition -> parts.add(write(partition).toString()));
    JsonObject document = new JsonObject();
    document.addProperty("version", "0.2");
    document.addProperty(
        "table",
        new ThriftRecord()
            .text(1, table.name().table())
            .text(2, table.name().database())
            .text(3, table.owner().name())
            .number(4, table.createTime())
            .number(5, table.lastAccessTime())
            .number(6, table.retention())
            .struct(7, write(table.storage()))
            .structs(8, write(table.partitionColumns()))
            .map(9, table.parameters())
            .text(12, table.type().name())
            .toString());
    document.add("partitions", parts);
    return document.toString();
  }

  private ThriftRecord write(Partition partition) {
    return new ThriftRecord()
        .texts(1, partition.values())
        .text(2, table.name().database())
        .text(3, table.name().table())
        .number(4, partition.createTime())
        .number(5, partition.lastAccessTime())
        .struct(6, write(partition.storage()))
        .map(7, partition.parameters());
  }

  private static ThriftRecord write(StorageDescriptor storage) {
    StorageFormat format = storage.format();
    Bucketing buckets = storage.bucketing();
    return new ThriftRecord()
        .structs(1, write(storage.columns()))
        .text(2, storage.location())
        .text(3, format.inputFormat())
        .text(4, format.outputFormat())
        .flag(5, storage.compressed())
        .number(6, buckets.count())
        .struct(7, new ThriftRecord().text(2, format.serde()).map(3, format.serdeParameters()))
        .texts(8, buckets.columns())
        .structs(
            9,
            buckets.sortedBy().stream()
                .map(
                    key ->
                        new ThriftRecord().text(1, key.name()).number(2, key.ascending() ? 1 : 0))
                .toList())
        .map(10, storage.parameters());
  }

  private static List<ThriftRecord> write(List<Column> columns) {
    return columns.stream()
        .map(
            column ->
                new ThriftRecord()
                    .text(1, column.name())
                    .text(2, column.typeName())
                    .text(3, column.comment()))
        .toList();
  }

  /// The table is a managed one of `owner`, made `now`, and nothing has a location yet.
  static Manifest read(String text, Location file, Owner owner, Instant now) {
    try {
      JsonObject document = JsonParser.parseString(text).getAsJsonObject();
      ThriftRecord stored = ThriftRecord.parse(document.get("table").getAsString());
      Table table =
          new Table(
              new TableName(stored.text(2).orElseThrow(), stored.text(1).orElseThrow()),
              Table.Type.MANAGED_TABLE,
              owner,
              now.getEpochSecond(),
              0,
              0,
              readStorage(stored.struct(7)),
              readColumns(stored.structs(8)),
              Parameters.without(
                  Stamps.rewritten(stored.map(9), now),
                  List.of(Table.EXTERNAL, Table.PURGE, "TRANSLATED_TO_EXTERNAL")),
              List.of(),
              null);
      return new Manifest(
          table,
          document.getAsJsonArray("partitions").asList().stream()
              .map(part -> readPartition(ThriftRecord.parse(part.getAsString()), table, now))
              .toList());
    } catch (RuntimeException failure) {
      throw new SkepException(
          ErrorCode.BAD_FILE,
          file + " is damaged or no export of a table; export it again",
          failure);
    }
  }

  private static Partition readPartition(ThriftRecord stored, Table table, Instant now) {
    List<String> values = stored.texts(1);
    if (values.isEmpty() || values.size() != table.partitionColumns().size()) {
      throw new IllegalArgumentException("A partition has the values " + values);
    }
    return new Partition(
        values,
        readStorage(stored.struct(6)),
        now.getEpochSecond(),
        0,
        Stamps.rewritten(stored.map(7), now));
  }

  private static StorageDescriptor readStorage(ThriftRecord stored) {
    ThriftRecord serde = stored.struct(7);
    StorageFormat format =
        new StorageFormat(
            serde.text(2).orElseThrow(),
            stored.text(3).orElseThrow(),
            stored.text(4).orElseThrow(),
            serde.map(3),
            null);
    List<Bucketing.SortColumn> order =
        stored.structs(9).stream()
            .map(key -> new Bucketing.SortColumn(key.text(1).orElseThrow(), key.number(2) == 1))
            .toList();
    List<String> keys = stored.texts(8);
    return StorageDescriptor.of(readColumns(stored.structs(1)), null, format)
        .withBucketing(
            keys.isEmpty() ? Bucketing.NONE : new Bucketing(stored.number(6), keys, order));
  }

  private static List<Column> readColumns(List<ThriftRecord> stored) {
    return stored.stream()
        .map(
            column ->
                new Column(
                    column.text(1).orElseThrow(),
                    column.text(2).orElseThrow(),
                    column.text(3).orElse(null)))
        .toList();
  }
}
