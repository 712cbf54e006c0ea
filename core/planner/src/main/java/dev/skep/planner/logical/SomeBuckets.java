package dev.skep.planner.logical;

import dev.skep.columns.type.Field;
import dev.skep.engine.plan.ScanSource;
import dev.skep.engine.plan.ScanSource.FileGroup;
import dev.skep.storage.FileStatus;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A table without the files that are known to belong to other buckets. Files of unknown layout
/// stay, so the rows must still be filtered.
public record SomeBuckets(TableSource table, BucketLayout layout, Set<Integer> wanted)
    implements TableSource {
  @Override
  public String name() {
    return table.name();
  }

  @Override
  public List<Field> dataColumns() {
    return table.dataColumns();
  }

  @Override
  public List<Field> partitionColumns() {
    return table.partitionColumns();
  }

  @Override
  public List<List<@Nullable Object>> partitions() {
    return table.partitions();
  }

  @Override
  public ScanSource files(List<Integer> partitions) {
    return new ScanSource(name(), Plans.map(table.files(partitions).groups(), this::narrow));
  }

  private FileGroup narrow(FileGroup group) {
    List<FileStatus> files =
        group.files().stream()
            .filter(file -> layout.bucketOf(file).stream().allMatch(wanted::contains))
            .toList();
    return new FileGroup(group.format(), group.schema(), group.partitionValues(), files);
  }
}
