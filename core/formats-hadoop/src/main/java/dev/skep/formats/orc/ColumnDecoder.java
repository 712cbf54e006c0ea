package dev.skep.formats.orc;

import dev.skep.columns.vector.Vector;
import java.util.Arrays;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/// Turns one of the library's vectors, which it refills, into one that stays valid.
@FunctionalInterface
interface ColumnDecoder {
  Vector decode(ColumnVector stored, int count);

  /// Gives no mask if none of the rows is NULL.
  static boolean @Nullable [] nulls(ColumnVector stored, int count) {
    return stored.noNulls ? null : Arrays.copyOf(stored.isNull, count);
  }
}
