package dev.skep.formats.parquet.footer;

import static java.util.Objects.requireNonNull;

import dev.skep.formats.parquet.encoding.Malformed;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/// How a file's writer meant its dates and INT96 timestamps.
///
/// @param hybridDates whether days before 15 October 1582 are counted in the Julian calendar
/// @param hybridTimestamps the same for timestamps
/// @param shiftedToUtc whether timestamps were moved from the writer's zone to UTC
/// @param writerZone that zone, if the file names it
/// @param legacyOffsets whether the move followed `java.util.TimeZone`, which knows no local mean
///   time
public record TimeRules(
    boolean hybridDates,
    boolean hybridTimestamps,
    boolean shiftedToUtc,
    Optional<ZoneId> writerZone,
    boolean legacyOffsets) {
  public static final String PROLEPTIC_KEY = "writer.date.proleptic";
  public static final String ZONE_KEY = "writer.time.zone";
  public static final String LEGACY_OFFSETS_KEY = "writer.zone.conversion.legacy";

  /// What the user says of files from Hive or an old Spark that say nothing themselves.
  public record Assumed(boolean prolepticDates, boolean legacyOffsets) implements Serializable {
    public static final String PROLEPTIC = "hive.parquet.date.proleptic.gregorian.default";
    public static final String LEGACY_OFFSETS = "hive.parquet.timestamp.legacy.conversion.enabled";

    public static Assumed of(Map<String, String> settings) {
      return new Assumed(flag(settings, PROLEPTIC, false), flag(settings, LEGACY_OFFSETS, true));
    }
  }

  /// Hive and Spark before version 3, which both write through parquet-mr, use the hybrid calendar
  /// unless they say otherwise. Other writers follow the specification.
  static TimeRules of(FileMetaData metadata, Assumed assumed) {
    Map<String, String> keys = new HashMap<>();
    if (metadata.isSetKey_value_metadata()) {
      for (KeyValue entry : requireNonNull(metadata.getKey_value_metadata())) {
        keys.put(entry.getKey(), Objects.requireNonNullElse(entry.getValue(), ""));
      }
    }
    Optional<ZoneId> zone = Optional.ofNullable(keys.get(ZONE_KEY)).map(TimeRules::parseZone);
    boolean likeHive =
        zone.isPresent()
            || (metadata.isSetCreated_by()
                && requireNonNull(metadata.getCreated_by()).startsWith("parquet-mr"));
    boolean recentSpark = !keys.getOrDefault("org.apache.spark.version", "1.").matches("[12]\\..*");
    boolean hybridDates =
        recentSpark
            ? keys.containsKey("org.apache.spark.legacyDateTime")
            : likeHive && !assumed.prolepticDates();
    boolean hybridTimestamps =
        recentSpark ? keys.containsKey("org.apache.spark.legacyINT96") : likeHive;
    return new TimeRules(
        !flag(keys, PROLEPTIC_KEY, !hybridDates),
        hybridTimestamps,
        likeHive,
        zone,
        flag(
            keys,
            LEGACY_OFFSETS_KEY,
            zone.isEmpty() && hybridTimestamps && assumed.legacyOffsets()));
  }

  private static boolean flag(Map<String, String> keys, String key, boolean fallback) {
    return keys.containsKey(key) ? Boolean.parseBoolean(keys.get(key)) : fallback;
  }

  private static ZoneId parseZone(String name) {
    try {
      return ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new Malformed("it names the unknown time zone '" + name + "'", e);
    }
  }
}
