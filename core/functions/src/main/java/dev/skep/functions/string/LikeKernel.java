package dev.skep.functions.string;

import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Bodies.BytesTest;
import dev.skep.functions.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/// LIKE with a constant pattern. Where a batch's values lie one after another, it searches their
/// whole array for a piece of the pattern and looks only at the rows that hold it.
final class LikeKernel implements Kernel {
  private final LikePattern pattern;
  private final @Nullable Needle clue;
  private final Kernel byRow;

  LikeKernel(LikePattern pattern) {
    this.pattern = pattern;
    this.clue = pattern.clue().orElse(null);
    this.byRow =
        Kernel.loop(
            BytesTest.class, text -> pattern.matches(text.data(), text.start(), text.end()));
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    if (clue == null || !(arguments[0] instanceof BytesVector text)) {
      return byRow.apply(arguments, size);
    }
    int[] rows = new int[size];
    int count = select(arguments, size, rows);
    long[] values = new long[size];
    for (int i = 0; i < count; i++) {
      values[rows[i]] = 1;
    }
    return new LongVector(size, values, text.nulls());
  }

  @Override
  public int select(Vector[] arguments, int size, int[] rows) {
    if (clue != null && arguments[0] instanceof BytesVector text) {
      Span span = Span.of(text);
      if (span.isAscending() && span.isDense(size)) {
        return scan(text, clue, span.end(), rows);
      }
    }
    return byRow.select(arguments, size, rows);
  }

  private int scan(BytesVector text, Needle needle, int spanEnd, int[] rows) {
    byte[] data = text.data();
    int[] starts = text.starts();
    int[] lengths = text.lengths();
    int count = 0;
    int found = -1;
    for (int row = 0; row < text.size(); row++) {
      int start = starts[row];
      int end = start + lengths[row];
      if (found < start && end > start) {
        found = needle.find(data, start, spanEnd);
        if (found < 0) {
          break;
        }
      }
      if (found <= end - needle.length()
          && !text.isNull(row)
          && pattern.matches(data, start, end)) {
        rows[count++] = row;
      }
    }
    return count;
  }
}
