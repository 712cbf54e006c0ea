package dev.skep.metastore;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Where the rows of a table or partition are, and in what form.
///
/// @param columns the data columns, without those of the partitions
/// @param location a URL with a plain, unescaped path; a view has none
/// @param compressed kept for other engines; the files' own names and headers decide
public record StorageDescriptor(
    List<Column> columns,
    @Nullable String location,
    StorageFormat format,
    Bucketing bucketing,
    Skew skew,
    boolean compressed,
    Map<String, String> parameters) {
  public StorageDescriptor {
    columns = List.copyOf(columns);
    parameters = Parameters.copyOf(parameters);
  }

  public static StorageDescriptor of(
      List<Column> columns, @Nullable String location, StorageFormat format) {
    return new StorageDescriptor(
        columns, location, format, Bucketing.NONE, Skew.NONE, false, Map.of());
  }

  public StorageDescriptor withColumns(List<Column> replacement) {
    return new StorageDescriptor(
        replacement, location, format, bucketing, skew, compressed, parameters);
  }

  public StorageDescriptor withLocation(@Nullable String replacement) {
    return new StorageDescriptor(
        columns, replacement, format, bucketing, skew, compressed, parameters);
  }

  public StorageDescriptor withFormat(StorageFormat replacement) {
    return new StorageDescriptor(
        columns, location, replacement, bucketing, skew, compressed, parameters);
  }

  public StorageDescriptor withBucketing(Bucketing replacement) {
    return new StorageDescriptor(
        columns, location, format, replacement, skew, compressed, parameters);
  }

  public StorageDescriptor withSkew(Skew replacement) {
    return new StorageDescriptor(
        columns, location, format, bucketing, replacement, compressed, parameters);
  }
}
