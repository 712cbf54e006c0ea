package dev.skep.session.catalog;

import dev.skep.metastore.Parameters;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/// The properties in which Hive keeps the time of a change and the size of a table or partition.
public final class Stamps {
  public static final String ROWS = "numRows";
  public static final String FILES = "numFiles";
  public static final String BYTES = "totalSize";
  public static final String RAW_BYTES = "rawDataSize";

  /// Hive answers counts from the statistics while this is set.
  public static final String ACCURATE = "COLUMN_STATS_ACCURATE";

  public static final List<String> STATISTICS =
      List.of(ROWS, FILES, BYTES, RAW_BYTES, ACCURATE, "numFilesErasureCoded");

  static final String CHANGED = "transient_lastDdlTime";

  private Stamps() {}

  public static Map<String, String> changed(Map<String, String> properties, Instant now) {
    return Parameters.with(properties, Map.of(CHANGED, Long.toString(now.getEpochSecond())));
  }

  /// For when the rows have changed, so that no statistics hold any more.
  public static Map<String, String> rewritten(Map<String, String> properties, Instant now) {
    return changed(Parameters.without(properties, STATISTICS), now);
  }
}
