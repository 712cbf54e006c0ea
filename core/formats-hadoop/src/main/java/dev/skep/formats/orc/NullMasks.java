package dev.skep.formats.orc;

import java.io.IOException;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.BitFieldReader;
import org.jspecify.annotations.Nullable;

/// Reads which rows of a column are NULL.
final class NullMasks {
  private final @Nullable BitFieldReader present;

  NullMasks(Stripe stripe, int column) {
    present =
        stripe.has(column, OrcProto.Stream.Kind.PRESENT)
            ? new BitFieldReader(stripe.bytes(column, OrcProto.Stream.Kind.PRESENT))
            : null;
  }

  boolean mayHaveNulls() {
    return present != null;
  }

  /// Gives no mask if none of the rows is NULL.
  boolean @Nullable [] next(int count) throws IOException {
    if (present == null) {
      return null;
    }
    boolean[] nulls = new boolean[count];
    boolean any = false;
    for (int row = 0; row < count; row++) {
      nulls[row] = present.next() == 0;
      any |= nulls[row];
    }
    return any ? nulls : null;
  }
}
