package dev.skep.formats.orc;

import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import java.io.IOException;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.BitFieldReader;
import org.jspecify.annotations.Nullable;

/// A primitive column that Skep decodes itself. Its streams hold only the values that are not NULL.
abstract class FlatColumn implements StripeColumn {
  private final @Nullable BitFieldReader presence;

  FlatColumn(Stripe stripe, int column) {
    presence =
        stripe.has(column, OrcProto.Stream.Kind.PRESENT)
            ? new BitFieldReader(stripe.bytes(column, OrcProto.Stream.Kind.PRESENT))
            : null;
  }

  /// Moves past `stored` values and gives those at the ascending `picks[0..count)` among them. So
  /// `count` equal to `stored` means all.
  abstract Vector values(int stored, int[] picks, int count) throws IOException;

  /// Puts `values` in their rows.
  ///
  /// @param places for each row its place in `values`, or `Rows.NONE`
  abstract Vector withNulls(Vector values, int[] places);

  final boolean mayHaveNulls() {
    return presence != null;
  }

  @Override
  public final Vector next(int span, int[] rows, int count) throws IOException {
    if (presence == null) {
      return values(span, rows, count);
    }
    int[] picks = new int[count];
    int[] places = new int[count];
    int stored = 0;
    int picked = 0;
    int next = 0;
    for (int row = 0; row < span; row++) {
      int present = presence.next();
      if (next < count && rows[next] == row) {
        places[next++] = present == 0 ? Rows.NONE : picked;
        picks[picked] = stored;
        picked += present;
      }
      stored += present;
    }
    Vector values = values(stored, picks, picked);
    return picked == count ? values : withNulls(values, places);
  }
}
