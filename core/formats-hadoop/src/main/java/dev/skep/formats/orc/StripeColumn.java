package dev.skep.formats.orc;

import dev.skep.columns.vector.Vector;
import java.io.IOException;

/// Reads one column of one stripe, from its first row to its last.
interface StripeColumn {
  /// @param count at most `Batch.MAX_ROWS`
  Vector next(int count) throws IOException;
}
