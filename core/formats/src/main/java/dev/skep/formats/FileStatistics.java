package dev.skep.formats;

import java.util.List;

/// Estimates for planning. No answer may be taken from them: they can come from a sample.
///
/// @param columns one for each column that was asked for
public record FileStatistics(long rows, List<ColumnStatistics> columns) {}
