package dev.skep.tables.format;

import org.jspecify.annotations.Nullable;

/// The names of those of Hive's SerDe classes that no STORED AS stands for alone.
public final class Serdes {
  public static final String DELIMITED = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";

  private Serdes() {}

  /// The class without its package, since several have moved between Hive's releases.
  public static String simpleName(@Nullable String className) {
    return className == null ? "none" : className.substring(className.lastIndexOf('.') + 1);
  }
}
