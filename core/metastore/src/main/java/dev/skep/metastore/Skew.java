package dev.skep.metastore;

import java.util.List;

/// `SKEWED BY … ON … [STORED AS DIRECTORIES]`.
///
/// @param values each has one value for each column
public record Skew(
    List<String> columns,
    List<List<String>> values,
    boolean storedAsDirectories,
    List<ValueLocation> locations) {
  public static final Skew NONE = new Skew(List.of(), List.of(), false, List.of());

  public record ValueLocation(List<String> value, String location) {}

  public Skew {
    columns = List.copyOf(columns);
    values = List.copyOf(values);
    locations = List.copyOf(locations);
  }
}
