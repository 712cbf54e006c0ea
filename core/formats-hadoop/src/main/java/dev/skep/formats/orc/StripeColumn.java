package dev.skep.formats.orc;

import dev.skep.columns.vector.Vector;
import java.io.IOException;

/// Reads one column of one stripe, from its first row to its last.
interface StripeColumn {
  /// Moves past `span` rows, at most `Batch.MAX_ROWS`, and gives those at the ascending
  /// `rows[0..count)` among them, which may be none.
  Vector next(int span, int[] rows, int count) throws IOException;
}
