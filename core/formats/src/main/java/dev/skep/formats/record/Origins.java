package dev.skep.formats.record;

import dev.skep.columns.vector.LongVector;
import dev.skep.storage.Location;
import java.util.Arrays;
import java.util.function.Supplier;

/// Where the rows of the current run lie in their file.
public interface Origins {
  Location file();

  /// The byte offset of the row's line or block.
  long offsetOf(int row);

  /// Words such as `line 7`. They may be asked for after the file is closed.
  default Supplier<String> placeOf(int row) {
    long offset = offsetOf(row);
    return () -> "the block at byte " + offset;
  }

  /// The column [ReadRequest#ROW_OFFSET], for some rows.
  default LongVector offsets(int[] rows, int count) {
    long[] offsets = new long[count];
    Arrays.setAll(offsets, i -> offsetOf(rows[i]));
    return LongVector.of(offsets);
  }
}
