package dev.skep.formats.text;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;
import java.util.List;

/// Finds where the fields of a run of lines end, in one pass, and then gives them by column.
final class Fields {
  /// A column whose fields are less than this share of the block gets a copy of them, which lets
  /// the block be used again and keeps a few short strings from holding it in memory.
  private static final int COPY_BELOW_ONE_IN = 4;

  private final Block block;
  private final int[] lineStarts;
  private final int[] lineEnds;
  private final int restColumn;
  private final int[] starts;
  private final int[] lengths;

  /// How many fields of each line are looked for.
  private final int stride;

  private int[] fieldEnds = {};

  /// @param columns how many the table has
  /// @param wanted the positions of those that will be asked for
  Fields(Lines lines, Delimiters delimiters, int columns, List<Integer> wanted) {
    block = lines.block();
    lineStarts = lines.starts();
    lineEnds = lines.ends();
    restColumn = delimiters.lastTakesRest() ? columns - 1 : -1;
    starts = new int[lineStarts.length];
    lengths = new int[lineStarts.length];
    stride = wanted.stream().reduce(-1, Math::max) + 1;
  }

  void startRun(int size) {
    long places = (long) size * stride + Block.SPARE_ENDS;
    if (fieldEnds.length < places) {
      fieldEnds = new int[Capacity.grow(fieldEnds.length, places)];
    }
    for (int row = 0; row < size; row++) {
      block.findFieldEnds(lineStarts[row], lineEnds[row], stride, fieldEnds, row * stride);
    }
  }

  /// The fields as they stand, NULL where a line has too few. Valid until the next call.
  BytesVector find(int column, int[] rows, int count) {
    int width = block.delimiterLength();
    boolean[] missing = null;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int lineEnd = lineEnds[row];
      int place = row * stride + column;
      int start = column == 0 ? lineStarts[row] : fieldEnds[place - 1] + width;
      if (start > lineEnd) {
        missing = missing == null ? new boolean[count] : missing;
        missing[i] = true;
        start = lineEnd;
      }
      starts[i] = start;
      lengths[i] = (column == restColumn ? lineEnd : Math.min(fieldEnds[place], lineEnd)) - start;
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
        Bytes.setWord(data, position, Bytes.word(source, sourceStarts[row]));
      } else {
        System.arraycopy(source, sourceStarts[row], data, position, lengths[row]);
      }
      starts[row] = position;
      position += lengths[row];
    }
    return new BytesVector(lengths.length, data, starts, lengths, text.nulls());
  }
}
