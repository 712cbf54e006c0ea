package dev.skep.engine.cache;

import dev.skep.formats.ColumnStatistics;
import java.util.List;

/// One column of one split, decoded.
record CachedColumn(
    List<CachedRun> runs, int[] runLengths, ColumnStatistics statistics, long bytes) {}
