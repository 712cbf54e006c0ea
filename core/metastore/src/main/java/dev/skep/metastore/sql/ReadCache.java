package dev.skep.metastore.sql;

import dev.skep.metastore.CatalogSnapshot;
import dev.skep.metastore.Database;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// What snapshots have read at one version of the catalog, and so can share.
record ReadCache(
    long version,
    Map<String, Database> databases,
    Map<TableName, StoredTable> tables,
    Map<Long, List<String>> partitionNames,
    Map<PartitionKey, Partition> partitions) {
  record StoredTable(CatalogSnapshot.Revision revision, Table table) {}

  record PartitionKey(long table, String name) {}

  ReadCache(long version) {
    this(
        version,
        new ConcurrentHashMap<>(),
        new ConcurrentHashMap<>(),
        new ConcurrentHashMap<>(),
        new ConcurrentHashMap<>());
  }
}
