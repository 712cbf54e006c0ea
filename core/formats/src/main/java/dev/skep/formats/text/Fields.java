package dev.skep.formats.text;

import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;

/// Finds one column's fields in a run of lines. It remembers how far it has come in each line, so
/// reading the columns from left to right passes over a line once.
final class Fields {
  /// A column whose fields are less than this share of the block gets a copy of them, which lets
  /// the block be used again and keeps a few short strings from holding it in memory.
  private static final int COPY_BELOW_ONE_IN = 4;

  private final Block block;
  private final int[] lineStarts;
  private final int[] lineEnds;
  private final int restColumn;
  private final int[] nextColumns;
  private final int[] nextStarts;
  private final int[] starts;
  private final int[] lengths;

  /// @param columns how many the table has
  Fields(Block block, int[] lineStarts, int[] lineEnds, Delimiters delimiters, int columns) {
    this.block = block;
    this.lineStarts = lineStarts;
    this.lineEnds = lineEnds;
    restColumn = delimiters.lastTakesRest() ? columns - 1 : -1;
    nextColumns = new int[lineStarts.length];
    nextStarts = new int[lineStarts.length];
    starts = new int[lineStarts.length];
    lengths = new int[lineStarts.length];
  }

  void startRun(int size) {
    Arrays.fill(nextColumns, 0, size, 0);
    System.arraycopy(lineStarts, 0, nextStarts, 0, size);
  }

  /// The fields as they stand, NULL where a line has too few. Valid until the next call.
  BytesVector find(int column, int[] rows, int count) {
    int width = block.delimiterLength();
    boolean[] missing = null;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int lineEnd = lineEnds[row];
      int start = nextStarts[row];
      int skipped = column - nextColumns[row];
      if (skipped < 0) {
        start = lineStarts[row];
        skipped = column;
      }
      if (skipped > 0) {
        start = block.nextDelimiter(start, skipped - 1, lineEnd) + width;
      }
      if (start > lineEnd) {
        missing = missing == null ? new boolean[count] : missing;
        missing[i] = true;
        start = lineEnd;
      }
      int end = column == restColumn ? lineEnd : block.nextDelimiter(start, 0, lineEnd);
      starts[i] = start;
      lengths[i] = end - start;
      nextColumns[row] = column + 1;
      nextStarts[row] = end + width;
    }
    return new BytesVector(count, block.data(), starts, lengths, missing);
  }

  /// Makes a column that was decoded from the fields last found stay valid for good.
  Vector keep(FlatVector values) {
    if (values instanceof ArrayVector || values instanceof StructVector) {
      block.share();
    }
    if (!(values instanceof BytesVector text) || text.data() != block.data()) {
      return values;
    }
    int[] keptLengths = Arrays.copyOf(text.lengths(), text.size());
    int total = 0;
    for (int length : keptLengths) {
      total += length;
    }
    if (total < block.length() / COPY_BELOW_ONE_IN) {
      return copy(text, keptLengths, total);
    }
    block.share();
    return new BytesVector(
        text.size(),
        text.data(),
        Arrays.copyOf(text.starts(), text.size()),
        keptLengths,
        text.nulls());
  }

  private static BytesVector copy(BytesVector text, int[] lengths, int total) {
    byte[] source = text.data();
    int[] sourceStarts = text.starts();
    byte[] data = new byte[total + Long.BYTES];
    int[] starts = new int[lengths.length];
    int position = 0;
    for (int row = 0; row < lengths.length; row++) {
      if (lengths[row] <= Long.BYTES) {
        System.arraycopy(source, sourceStarts[row], data, position, Long.BYTES);
      } else {
        System.arraycopy(source, sourceStarts[row], data, position, lengths[row]);
      }
      starts[row] = position;
      position += lengths[row];
    }
    return new BytesVector(lengths.length, data, starts, lengths, text.nulls());
  }
}
