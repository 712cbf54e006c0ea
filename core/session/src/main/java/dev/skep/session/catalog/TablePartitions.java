package dev.skep.session.catalog;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Primitive;
import dev.skep.functions.FunctionContext;
import dev.skep.metastore.CatalogReader;
import dev.skep.metastore.Edit;
import dev.skep.metastore.Partition;
import dev.skep.metastore.PartitionNames;
import dev.skep.metastore.Table;
import dev.skep.storage.Location;
import dev.skep.tables.Change;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds a table's partitions by their values, however their names spell those: another engine may
/// have called the seventh month `month=07`.
public final class TablePartitions {
  private final CatalogReader catalog;
  private final Table table;
  private final PartitionText text;
  private @Nullable Map<List<String>, String> namesByValues;

  public TablePartitions(CatalogReader catalog, Table table, FunctionContext context) {
    this.catalog = catalog;
    this.table = table;
    this.text = new PartitionText(table, context);
  }

  public String nameOf(Partition partition) {
    return PartitionNames.of(table.partitionColumns(), partition.values());
  }

  /// @param values in their usual spelling
  public Optional<Partition> find(List<String> values) {
    Optional<Partition> exact = named(PartitionNames.of(table.partitionColumns(), values));
    if (exact.isPresent()
        || table.partitionColumns().stream().allMatch(key -> key.type() == Primitive.STRING)) {
      return exact;
    }
    if (namesByValues == null) {
      namesByValues = new HashMap<>();
      for (String name : catalog.partitionNames(table.name())) {
        namesByValues.put(valuesOf(name), name);
      }
    }
    return Optional.ofNullable(namesByValues.get(values)).flatMap(this::named);
  }

  public void requireAbsent(List<String> values) {
    find(values)
        .ifPresent(
            partition -> {
              throw new SkepException(
                  ErrorCode.ALREADY_EXISTS,
                  "Partition already exists: %s of %s".formatted(nameOf(partition), table.name()));
            });
  }

  /// The one partition that a clause names in full.
  public Partition get(PartitionSpec spec) {
    return find(spec.complete()).orElseThrow(spec::notFound);
  }

  /// The names of the partitions that have all the values that a clause gives.
  public List<String> namesMatching(PartitionSpec spec) {
    if (spec.isComplete()) {
      return find(spec.complete()).map(this::nameOf).stream().toList();
    }
    return namesWhere(spec::matches);
  }

  /// The same partitions, by name.
  public Map<String, Partition> matching(PartitionSpec spec) {
    return catalog.partitions(table.name(), namesMatching(spec));
  }

  public Map<String, Partition> all() {
    return catalog.partitions(table.name(), catalog.partitionNames(table.name()));
  }

  /// @param test is given each partition's values in their usual spelling
  public List<String> namesWhere(Predicate<List<String>> test) {
    return catalog.partitionNames(table.name()).stream()
        .filter(name -> test.test(valuesOf(name)))
        .toList();
  }

  /// A partition that is not in the catalog yet, with the table's columns and format.
  ///
  /// @param folder null for the usual one
  public Partition fresh(List<String> values, @Nullable Location folder, Instant now) {
    String location = null;
    if (!table.isView()) {
      location = (folder == null ? usualFolder(values) : folder).toString();
    }
    return new Partition(
        values,
        table.storage().withLocation(location),
        now.getEpochSecond(),
        0,
        Stamps.changed(Map.of(), now));
  }

  public Location usualFolder(List<String> values) {
    return Folders.of(table.storage()).child(PartitionNames.of(table.partitionColumns(), values));
  }

  public void put(Change change, Partition partition) {
    change.edit(new Edit.PutPartition(table.name(), nameOf(partition), partition));
  }

  private Optional<Partition> named(String name) {
    return Optional.ofNullable(catalog.partitions(table.name(), List.of(name)).get(name));
  }

  /// The values that a partition's name stands for, in their usual spelling.
  public List<String> valuesOf(String name) {
    List<String> stored = PartitionNames.values(name);
    return IntStream.range(0, stored.size()).mapToObj(i -> text.respell(i, stored.get(i))).toList();
  }
}
