package dev.skep.hms.catalog;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.metastore.Attachment;
import dev.skep.metastore.Edit;
import dev.skep.metastore.Partition;
import dev.skep.metastore.ServiceStore;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.session.acid.AcidRules;
import dev.skep.session.catalog.Folders;
import dev.skep.session.catalog.Guards;
import dev.skep.session.catalog.Removal;
import dev.skep.session.security.Privilege;
import dev.skep.storage.Location;
import dev.skep.tables.Change;
import dev.skep.tables.acid.AcidKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/// Adds, changes, moves and drops the partitions of one table.
public record PartitionEdits(Writing writing, TableName tableName, Hints hints) {
  /// All or none. A partition with no format of its own takes the table's storage.
  ///
  /// @return those that were added
  public List<Partition> add(List<Partition> given, boolean ifAbsent) {
    Table table = writing.writable(tableName, Privilege.INSERT);
    Map<String, Partition> named = new LinkedHashMap<>();
    for (Partition partition : given) {
      String name = Names.partition(table, partition.values());
      if (named.putIfAbsent(name, partition) != null && !ifAbsent) {
        throw Guards.invalid("The partition %s is given twice", name);
      }
    }
    List<String> known = writing.lookup().partitionNames(table);
    Optional<Location> root = Optional.ofNullable(table.storage().location()).map(Location::parse);
    List<Partition> added = new ArrayList<>();
    named.forEach(
        (name, partition) -> {
          if (Collections.binarySearch(known, name) < 0) {
            added.add(
                put(table, name, fresh(table, root.map(folder -> folder.child(name)), partition)));
          } else if (!ifAbsent) {
            throw exists(tableName, name);
          }
        });
    return added;
  }

  /// @param usual absent for a view
  private Partition fresh(Table table, Optional<Location> usual, Partition given) {
    StorageDescriptor storage = given.storage();
    if (storage.columns().isEmpty() && storage.format().equals(StorageFormat.NONE)) {
      storage = table.storage().withLocation(storage.location());
    }
    requireSettable(table.storage(), Map.of(), storage, given.parameters());
    Map<String, String> properties = writing.stamped(given.parameters());
    String location = null;
    if (usual.isPresent()) {
      Location folder = writing.place(storage.location(), usual.get(), tableName);
      if (!folder.equals(usual.get())) {
        requireReaderIfOutside(table, folder);
      }
      location = folder.toString();
      if (writing.provide(folder)) {
        properties = new FileCounts(writing, hints).atCreation(properties, folder);
      }
    }
    return new Partition(
        Names.values(table, given.values()),
        storage.withLocation(location),
        writing.now().getEpochSecond(),
        given.lastAccessTime(),
        properties);
  }

  public void alter(List<Partition> given) {
    Table table = writing.writable(tableName, Privilege.INSERT);
    for (Partition partition : given) {
      String name = Names.partition(table, partition.values());
      Partition old = writing.lookup().partition(table, name);
      Partition next = replacing(table, old, partition);
      put(table, name, next.withParameters(new FileCounts(writing, hints).afterChange(old, next)));
    }
  }

  /// Whoever gives a partition a folder of their own can read the rows that others write there.
  private void requireReaderIfOutside(Table table, Location folder) {
    if (!Folders.of(table.storage()).contains(folder)) {
      writing.rights().require(table, Privilege.SELECT);
    }
  }

  /// Other storage hides the rows that are there, so it needs the right to delete them.
  private Partition replacing(Table table, Partition old, Partition given) {
    String location = old.storage().location();
    if (location != null) {
      Location present = Location.parse(location);
      Location folder = writing.place(given.storage().location(), present, tableName);
      if (!folder.equals(present)) {
        requireReaderIfOutside(table, folder);
      }
      location = folder.toString();
    }
    StorageDescriptor storage = given.storage().withLocation(location);
    if (!Objects.equals(location, old.storage().location())
        || !storage.format().equals(old.storage().format())) {
      writing.rights().require(table, Privilege.DELETE);
    }
    requireSettable(old.storage(), old.parameters(), storage, given.parameters());
    return new Partition(
        Names.values(table, given.values()),
        storage,
        old.createTime(),
        given.lastAccessTime(),
        writing.stamped(given.parameters()));
  }

  private void requireSettable(
      StorageDescriptor old,
      Map<String, String> oldProperties,
      StorageDescriptor next,
      Map<String, String> properties) {
    writing.requireSettable(oldProperties, properties);
    writing.requireSettable(old.format().serdeParameters(), next.format().serdeParameters());
  }

  /// The files move along if they are the table's own.
  public void rename(List<String> values, Partition given, ServiceStore store) {
    Table table = writing.owned(tableName);
    String name = Names.partition(table, values);
    Partition old = writing.lookup().partition(table, name);
    Partition next = replacing(table, old, given);
    if (table.ownsFiles()) {
      next = next.withStorage(next.storage().withLocation(old.storage().location()));
    }
    move(table, name, next, table, table.ownsFiles(), store);
  }

  /// Moves partitions to another table, with their files.
  public List<Partition> exchange(
      Map<String, String> specification, TableName targetName, ServiceStore store) {
    Table source = writing.writable(tableName, Privilege.SELECT, Privilege.DELETE);
    Table target = writing.writable(targetName, Privilege.INSERT);
    AcidRules.requireNone(source, "EXCHANGE PARTITION", "copy the rows with INSERT");
    AcidRules.requireNone(target, "EXCHANGE PARTITION", "copy the rows with INSERT");
    if (source.isView()
        || target.isView()
        || !shape(source).equals(shape(target))
        || source.partitionColumns().size() != target.partitionColumns().size()) {
      throw Guards.invalid("%s and %s must be tables with the same columns", tableName, targetName);
    }
    List<String> names =
        writing
            .lookup()
            .partitionNames(
                source, Names.beginningWith(source, Names.inOrder(source, specification)));
    if (names.isEmpty()) {
      throw new SkepException(
          ErrorCode.PARTITION_NOT_FOUND,
          "%s has no partition %s".formatted(tableName, specification));
    }
    return writing.lookup().partitions(source, names).entrySet().stream()
        .map(entry -> move(source, entry.getKey(), entry.getValue(), target, true, store))
        .toList();
  }

  private static List<String> shape(Table table) {
    return table.columns().stream().map(column -> column.name() + " " + column.typeName()).toList();
  }

  private Partition move(
      Table source,
      String oldName,
      Partition given,
      Table target,
      boolean withFiles,
      ServiceStore store) {
    String name = Names.partition(target, given.values());
    if (!writing.lookup().partitions(target, List.of(name)).isEmpty()) {
      throw exists(target.name(), name);
    }
    Change change = writing.change();
    change.touch(source.name());
    change.touch(target.name());
    Partition partition = given;
    if (withFiles) {
      Location from = Folders.of(given.storage());
      Location to = Folders.of(target.storage()).child(name);
      if (!from.equals(to)) {
        change.moveFolder(source.name(), oldName, from, to);
        Removal.removeEmptyParents(change, source, from);
      }
      partition = given.withStorage(given.storage().withLocation(to.toString()));
    }
    change.edit(new Edit.DropPartition(source.name(), oldName));
    change.edit(new Edit.PutPartition(target.name(), name, partition));
    store
        .attachments(List.of(new Attachment.Statistics(source.name(), oldName)))
        .values()
        .forEach(
            document ->
                change.edit(
                    new Edit.Attach(new Attachment.Statistics(target.name(), name), document)));
    return partition;
  }

  /// @param choice gives the names, once the caller's rights are known to suffice
  /// @return those that were dropped
  public List<Partition> drop(
      Function<Table, Collection<String>> choice, boolean withFiles, boolean ifExists) {
    Table table = writing.writable(tableName, Privilege.DELETE);
    Collection<String> names = choice.apply(table);
    if (!ifExists) {
      names.forEach(name -> writing.lookup().partition(table, name));
    }
    Map<String, Partition> dropped = writing.lookup().partitions(table, names);
    if (hints.purges() && withFiles) {
      writing.rights().requireOwner(table);
    }
    if (withFiles && !dropped.isEmpty()) {
      Removal.dropPartitions(writing.change(), table, dropped, hints.purges());
    } else {
      dropped.keySet().forEach(name -> writing.change().drop(tableName, name));
    }
    return List.copyOf(dropped.values());
  }

  private Partition put(Table table, String name, Partition given) {
    Partition partition =
        AcidKind.isTransactional(table)
            ? given.withParameters(Accuracy.asFarAsKnown(table, given.parameters()))
            : given;
    writing.change().edit(new Edit.PutPartition(tableName, name, partition));
    return partition;
  }

  private static SkepException exists(TableName table, String name) {
    return new SkepException(
        ErrorCode.ALREADY_EXISTS, "Partition already exists: %s of %s".formatted(name, table));
  }
}
