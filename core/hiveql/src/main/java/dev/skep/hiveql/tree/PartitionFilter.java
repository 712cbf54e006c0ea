package dev.skep.hiveql.tree;

/// One condition of `DROP PARTITION (column < value)` or of MSCK.
///
/// @param operator one of `= <> < <= > >= like`
/// @param value spelled as in [PartitionValue]
public record PartitionFilter(String column, String operator, String value) {}
