package dev.skep.hiveql.tree;

import org.jspecify.annotations.Nullable;

/// One entry of `PARTITION (column = value, column)`.
///
/// @param value the constant's text, without quotes or a type's keyword; [#NULL_TEXT] for NULL;
///   null where no value was given, as for a dynamic partition
public record PartitionValue(String column, @Nullable String value) {
  public static final String NULL_TEXT = "__HIVE_DEFAULT_PARTITION__";
}
