package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;

/// The values of a page whose encoding allows no skipping, decoded all at once.
final class DecodedPage implements ValueDecoder {
  private final FlatVector values;
  private int position;

  DecodedPage(FlatVector values) {
    this.values = values;
  }

  @Override
  public void skip(int count) {
    Malformed.unless(count <= values.size() - position, "a page ends before its values do");
    position += count;
  }

  @Override
  public Vector read(int count) {
    skip(count);
    return values.slice(position - count, count);
  }

  @Override
  public Vector gather(int[] positions, int count, int span) {
    return read(span).select(positions, count);
  }

  @Override
  public boolean sharesPage() {
    return values instanceof BytesVector;
  }
}
