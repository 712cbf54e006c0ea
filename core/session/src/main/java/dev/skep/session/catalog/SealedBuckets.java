package dev.skep.session.catalog;

import dev.skep.metastore.Bucketing;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.Table;
import dev.skep.planner.logical.BucketLayout;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/// The buckets of those files of a table that bear its [BucketSeal], learnt as they are listed.
final class SealedBuckets implements BucketLayout {
  private final Table table;
  private final Bucketing bucketing;
  private final Map<Location, OptionalInt> buckets = new HashMap<>();

  SealedBuckets(Table table) {
    this.table = table;
    this.bucketing = table.storage().bucketing();
  }

  /// @param storage that of the table or partition which has the files
  void add(StorageDescriptor storage, List<FileStatus> files) {
    if (!bucketing.hasBuckets()) {
      return;
    }
    Optional<BucketSeal> seal =
        BucketSeal.of(table, storage).filter(_ -> storage.bucketing().equals(bucketing));
    for (FileStatus file : files) {
      // Partitions may share a folder and yet read it in different ways.
      buckets.merge(
          file.location(),
          seal.isPresent() ? seal.get().bucketOf(file) : OptionalInt.empty(),
          (first, second) -> first.equals(second) ? first : OptionalInt.empty());
    }
  }

  @Override
  public List<Integer> keys() {
    return BucketSeal.keys(bucketing, table.storage().columns());
  }

  @Override
  public int count() {
    return bucketing.count();
  }

  @Override
  public int version() {
    return table.bucketingVersion();
  }

  @Override
  public OptionalInt bucketOf(FileStatus file) {
    return buckets.getOrDefault(file.location(), OptionalInt.empty());
  }
}
