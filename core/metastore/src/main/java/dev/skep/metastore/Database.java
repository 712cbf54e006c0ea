package dev.skep.metastore;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// @param location the folder in which tables with no location of their own are made
/// @param createTime seconds since 1970
public record Database(
    String name,
    @Nullable String comment,
    String location,
    @Nullable String managedLocation,
    Owner owner,
    long createTime,
    Map<String, String> parameters) {
  public static final String DEFAULT = "default";

  public Database {
    name = name.toLowerCase(Locale.ROOT);
    parameters = Parameters.copyOf(parameters);
  }
}
