package dev.skep.hiveql.tree;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/// ROW FORMAT and STORED AS.
///
/// @param serde the class of `ROW FORMAT SERDE`
/// @param serdeProperties `WITH SERDEPROPERTIES`, or what `ROW FORMAT DELIMITED` means under Hive's
///   keys: `field.delim` with `serialization.format`, `escape.delim`, `collection.delim`,
///   `mapkey.delim`, `line.delim`, `serialization.null.format`
/// @param delimited whether `ROW FORMAT DELIMITED` was given
public record FormatClause(
    @Nullable String serde,
    Map<String, String> serdeProperties,
    boolean delimited,
    @Nullable StoredAs storedAs) {

  public static final FormatClause NONE = new FormatClause(null, Map.of(), false, null);

  public sealed interface StoredAs {}

  /// `STORED AS ORC`; the name is in lower case and not yet checked.
  public record NamedFormat(String name) implements StoredAs {}

  /// `INPUTFORMAT '…' OUTPUTFORMAT '…' [SERDE '…']`
  public record FormatClasses(String inputFormat, String outputFormat, @Nullable String serde)
      implements StoredAs {}
}
