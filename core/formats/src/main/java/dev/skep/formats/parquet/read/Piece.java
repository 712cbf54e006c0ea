package dev.skep.formats.parquet.read;

import dev.skep.columns.vector.Batch;
import dev.skep.formats.BufferPool;
import dev.skep.formats.parquet.footer.RowGroup;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The rows of a split that one reader takes, by their numbers in the file.
///
/// @param shared null if it takes them all
record Piece(long firstRow, long endRow, @Nullable SharedPages shared) {
  static final Piece WHOLE = new Piece(0, Long.MAX_VALUE, null);

  /// At most so many, of about one size, in order.
  static List<Piece> of(RowGroup group, int most, BufferPool buffers) {
    int wanted = Math.clamp(group.rows() / SharedPages.LEAST_VALUES, 1, most);
    if (wanted == 1) {
      return List.of(WHOLE);
    }
    long rows = Math.ceilDiv(group.rows(), (long) wanted * Batch.MAX_ROWS) * Batch.MAX_ROWS;
    int count = (int) Math.ceilDiv(group.rows(), rows);
    SharedPages shared = new SharedPages(count, buffers);
    return LongStream.iterate(group.firstRow(), first -> first + rows)
        .limit(count)
        .mapToObj(first -> new Piece(first, first + rows, shared))
        .toList();
  }

  long startIn(RowGroup group) {
    return Math.clamp(firstRow - group.firstRow(), 0, group.rows());
  }

  long endIn(RowGroup group) {
    return Math.clamp(endRow - group.firstRow(), 0, group.rows());
  }
}
