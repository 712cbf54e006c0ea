package dev.skep.session.catalog;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.VarcharType;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Column;
import dev.skep.metastore.Parameters;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.storage.FileStatus;
import dev.skep.tables.format.StoredAs;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The part of a bucket file's name that vouches for its rows.
///
/// A name such as `000001_0` proves nothing: the file may have been loaded, or written before the
/// table's buckets or columns changed. So a write adds a digest of all that decides a row's bucket
/// and how its keys read back, and a query trusts only the files whose digest is still the table's.
public record BucketSeal(String suffix) {
  private static final int DIGITS = 12;
  private static final Pattern BUCKET_NAME = Pattern.compile("(\\d{6})_0_.*");
  private static final Pattern INTEGER = Pattern.compile("-?\\d+");
  private static final List<String> REMARKS =
      List.of(
          Table.COMMENT,
          Table.EXTERNAL,
          Table.PURGE,
          Guards.READ_ONLY,
          Stamps.CHANGED,
          "last_modified_by",
          "last_modified_time");

  /// Empty without buckets, or if a key might not read back just as it was written.
  ///
  /// @param storage the table's own, or that of one of its partitions
  public static Optional<BucketSeal> of(Table table, StorageDescriptor storage) {
    Bucketing buckets = storage.bucketing();
    if (!buckets.hasBuckets()) {
      return Optional.empty();
    }
    List<Column> columns = table.storage().columns();
    List<Integer> keys = keys(buckets, columns);
    Map<String, String> properties = new TreeMap<>(storage.format().serdeParameters());
    properties.putAll(Parameters.without(table.parameters(), REMARKS));
    Stamps.STATISTICS.forEach(properties::remove);
    if (keys.contains(-1)
        || !keys.stream().allMatch(key -> survives(columns.get(key).type(), storage.format()))
        || INTEGER.matcher(properties.getOrDefault("serialization.null.format", "")).matches()) {
      return Optional.empty();
    }
    int leading = Collections.max(keys) + 1;
    String layout =
        Arrays.asList(
                table.bucketingVersion(),
                buckets.count(),
                keys,
                describe(columns, leading),
                describe(storage.columns(), leading),
                storage.format().inputFormat(),
                storage.format().serde(),
                properties)
            .toString();
    UUID digest = UUID.nameUUIDFromBytes(layout.getBytes(StandardCharsets.UTF_8));
    return Optional.of(
        new BucketSeal("b" + HexFormat.of().toHexDigits(digest.getLeastSignificantBits(), DIGITS)));
  }

  static List<Integer> keys(Bucketing buckets, List<Column> columns) {
    return buckets.columns().stream().map(Column.names(columns)::indexOf).toList();
  }

  /// Empty unless the file bears this seal.
  OptionalInt bucketOf(FileStatus file) {
    String name = file.location().name();
    Matcher parts = BUCKET_NAME.matcher(name);
    return name.contains(suffix) && parts.matches()
        ? OptionalInt.of(Integer.parseInt(parts.group(1)))
        : OptionalInt.empty();
  }

  /// Other formats may change a string, by its encoding or by taking it for NULL.
  private static boolean survives(DataType type, StorageFormat format) {
    return type.isIntegral()
        || ((type == Primitive.STRING || type instanceof VarcharType)
            && StoredAs.readBy(format.inputFormat())
                .filter(files -> files == StoredAs.ORC || files == StoredAs.PARQUET)
                .isPresent());
  }

  private static List<String> describe(List<Column> columns, int count) {
    return columns.stream()
        .limit(count)
        .map(column -> column.name() + " " + column.typeName())
        .toList();
  }
}
