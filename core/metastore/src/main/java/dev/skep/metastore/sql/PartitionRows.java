package dev.skep.metastore.sql;

import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Column;
import dev.skep.metastore.Documents;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Skew;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.StorageFormat;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// The rows of partitions, within one transaction. What most of a table's partitions have in common
/// is stored once, as a layout, which stays until the table is dropped.
final class PartitionRows {
  private static final int NAMES_PER_QUERY = 100;

  private final Sql sql;
  private final long table;
  private final String put;
  private final Map<String, Layout> layoutsById = new HashMap<>();
  private @Nullable Stored lastLayout;

  /// @param format without the SerDe's parameters
  private record Layout(
      List<Column> columns, StorageFormat format, Bucketing bucketing, boolean compressed) {
    static Layout of(StorageDescriptor storage) {
      return new Layout(
          storage.columns(),
          storage.format().withSerdeParameters(Map.of()),
          storage.bucketing(),
          storage.compressed());
    }
  }

  private record Stored(String id, Layout layout) {}

  /// The rest of a partition.
  ///
  /// @param skew null for none
  private record Own(
      String layout,
      List<String> values,
      @Nullable String location,
      Map<String, String> serdeParameters,
      @Nullable Skew skew,
      Map<String, String> storageParameters,
      long createTime,
      long lastAccessTime,
      Map<String, String> parameters) {
    static Own of(Partition partition, String layout) {
      StorageDescriptor storage = partition.storage();
      return new Own(
          layout,
          partition.values(),
          storage.location(),
          storage.format().serdeParameters(),
          storage.skew().equals(Skew.NONE) ? null : storage.skew(),
          storage.parameters(),
          partition.createTime(),
          partition.lastAccessTime(),
          partition.parameters());
    }

    Partition with(Layout shared) {
      StorageDescriptor storage =
          new StorageDescriptor(
              shared.columns(),
              location,
              shared.format().withSerdeParameters(serdeParameters),
              shared.bucketing(),
              Objects.requireNonNullElse(skew, Skew.NONE),
              shared.compressed(),
              storageParameters);
      return new Partition(values, storage, createTime, lastAccessTime, parameters);
    }
  }

  PartitionRows(Sql sql, long table) {
    this.sql = sql;
    this.table = table;
    put =
        "INSERT INTO skep_partitions VALUES (?, ?, ?, ?, ?)"
            + sql.dialect().orReplace("table_id, name", List.of("location", "document", "changed"));
  }

  /// @param found is given those that exist
  void read(List<String> names, BiConsumer<String, Partition> found) {
    for (int from = 0; from < names.size(); from += NAMES_PER_QUERY) {
      for (Map.Entry<String, Own> row :
          query(names.subList(from, Math.min(names.size(), from + NAMES_PER_QUERY)))) {
        Own own = row.getValue();
        found.accept(
            row.getKey(), own.with(layoutsById.computeIfAbsent(own.layout(), this::layout)));
      }
    }
  }

  /// The last name is repeated to fill the list, so that two prepared statements serve all.
  private List<Map.Entry<String, Own>> query(List<String> names) {
    int slots = names.size() == 1 ? 1 : NAMES_PER_QUERY;
    List<Object> arguments = new ArrayList<>(List.of(table));
    arguments.addAll(names);
    arguments.addAll(Collections.nCopies(slots - names.size(), names.getLast()));
    return sql.list(
        "SELECT name, document FROM skep_partitions WHERE table_id = ? AND name IN (?%s)"
            .formatted(", ?".repeat(slots - 1)),
        row -> Map.entry(row.getString(1), Documents.read(row.getString(2), Own.class)),
        arguments.toArray());
  }

  private Layout layout(String id) {
    return sql.first(
            "SELECT document FROM skep_layouts WHERE table_id = ? AND id = ?",
            row -> Documents.read(row.getString(1), Layout.class),
            table,
            id)
        .orElseThrow();
  }

  /// @param location as lookups spell it
  void put(String name, Partition partition, @Nullable String location, long commit) {
    Layout layout = Layout.of(partition.storage());
    if (lastLayout == null || !lastLayout.layout().equals(layout)) {
      lastLayout = store(layout);
    }
    sql.batch(
        put, table, name, location, Documents.write(Own.of(partition, lastLayout.id())), commit);
  }

  private Stored store(Layout layout) {
    String document = Documents.write(layout);
    String id = UUID.nameUUIDFromBytes(document.getBytes(StandardCharsets.UTF_8)).toString();
    if (sql.number("SELECT 1 FROM skep_layouts WHERE table_id = ? AND id = ?", table, id)
        .isEmpty()) {
      sql.update("INSERT INTO skep_layouts VALUES (?, ?, ?)", table, id, document);
    }
    return new Stored(id, layout);
  }

  void drop(String name) {
    sql.batch("DELETE FROM skep_partitions WHERE table_id = ? AND name = ?", table, name);
  }

  /// With the layouts, so nothing may be put afterwards.
  void dropAll() {
    sql.update("DELETE FROM skep_partitions WHERE table_id = ?", table);
    sql.update("DELETE FROM skep_layouts WHERE table_id = ?", table);
  }
}
