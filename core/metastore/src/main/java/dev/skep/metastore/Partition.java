package dev.skep.metastore;

import java.util.List;
import java.util.Map;

/// @param values one for each partition column, as text and unescaped; [#DEFAULT_VALUE] stands for
///   NULL
/// @param createTime seconds since 1970, as is `lastAccessTime`
public record Partition(
    List<String> values,
    StorageDescriptor storage,
    long createTime,
    long lastAccessTime,
    Map<String, String> parameters) {
  public static final String DEFAULT_VALUE = "__HIVE_DEFAULT_PARTITION__";

  public Partition {
    values = List.copyOf(values);
    parameters = Parameters.copyOf(parameters);
  }

  public Partition withStorage(StorageDescriptor replacement) {
    return new Partition(values, replacement, createTime, lastAccessTime, parameters);
  }

  public Partition withParameters(Map<String, String> replacement) {
    return new Partition(values, storage, createTime, lastAccessTime, replacement);
  }
}
