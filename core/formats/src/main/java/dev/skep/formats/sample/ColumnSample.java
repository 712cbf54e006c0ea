package dev.skep.formats.sample;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.BytesIndex;
import dev.skep.columns.value.KeyEncoding;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.ColumnStatistics;
import java.util.Arrays;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// Estimates a column's statistics from runs of its rows.
public final class ColumnSample {
  private final DataType type;
  private final ValueOrder order;
  private final BytesIndex values = new BytesIndex();

  /// For each distinct value, in how many runs it occurs and which was the last. Rows side by side
  /// often share a value, so repeats within a run say little about the rest of the file.
  private int[] runCounts = {};

  private int[] lastRuns = {};
  private int runs;
  private long nulls;
  private @Nullable Vector min;
  private @Nullable Vector max;

  public ColumnSample(DataType type) {
    this.type = type;
    this.order = ValueOrder.of(type);
  }

  public void add(Vector run) {
    runs++;
    runCounts = Arrays.copyOf(runCounts, values.size() + run.size());
    lastRuns = Arrays.copyOf(lastRuns, runCounts.length);
    BytesVector keys = KeyEncoding.encode(run);
    for (int row = 0; row < run.size(); row++) {
      if (run.isNull(row)) {
        nulls++;
        continue;
      }
      int number = values.add(keys.data(), keys.starts()[row], keys.lengths()[row]);
      runCounts[number] += lastRuns[number] == runs ? 0 : 1;
      lastRuns[number] = runs;
      if (min == null || order.compare(run, row, min, 0) < 0) {
        min = run.slice(row, 1);
      }
      if (max == null || order.compare(run, row, max, 0) > 0) {
        max = run.slice(row, 1);
      }
    }
  }

  /// @param factor how many times the file is larger than the sample
  public ColumnStatistics estimate(double factor) {
    boolean hasRange = type.isNumeric() || type.layout() == Layout.LONG;
    Object low = hasRange && min != null ? Values.get(type, min, 0) : null;
    Object high = hasRange && max != null ? Values.get(type, max, 0) : null;
    boolean hasNan = high instanceof Double number && number.isNaN();
    return new ColumnStatistics(
        hasNan ? null : low,
        hasNan ? null : high,
        OptionalLong.of(Math.round((double) nulls * factor)),
        OptionalLong.of(Math.round(distinct(factor))));
  }

  /// Chao's estimator: the more values were seen once and not twice, the more were not seen at all.
  private double distinct(double factor) {
    double once = (double) Arrays.stream(runCounts).filter(count -> count == 1).count();
    double twice = (double) Arrays.stream(runCounts).filter(count -> count == 2).count();
    double estimate =
        values.size() + Math.min(once * (factor - 1), once * once / (2 * twice + 1e-9));
    if (min != null && max != null && (type.isIntegral() || type == Primitive.DATE)) {
      return Math.min(estimate, (double) max.getLong(0) - (double) min.getLong(0) + 1);
    }
    return estimate;
  }
}
