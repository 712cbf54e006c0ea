package dev.skep.formats.orc;

import dev.skep.columns.type.DecimalType;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.schema.Conversion;
import dev.skep.functions.decimal.Decimals;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.IntegerReader;

/// Decimals of at most 18 digits, which the library would take through its general decimal class.
/// Each is a zigzag varint with a scale of its own, since writers drop trailing zeros.
final class NarrowDecimalColumn implements StripeColumn {
  private static final int LONGEST_VARINT = 10;

  private final DecimalType type;
  private final Conversion conversion;
  private final NullMasks masks;
  private final InputStream digits;
  private final IntegerReader scales;
  private final byte[] buffer = new byte[8 << 10];
  private int position;
  private int limit;

  NarrowDecimalColumn(Stripe stripe, int column, DecimalType type, Conversion conversion)
      throws IOException {
    this.type = type;
    this.conversion = conversion;
    masks = new NullMasks(stripe, column);
    digits = stripe.bytes(column, OrcProto.Stream.Kind.DATA);
    scales = stripe.integers(column, OrcProto.Stream.Kind.SECONDARY, true);
  }

  @Override
  public Vector next(int count) throws IOException {
    boolean[] nulls = masks.next(count);
    long[] values = new long[count];
    for (int row = 0; row < count; row++) {
      if (nulls == null || !nulls[row]) {
        values[row] = rescale(nextDigits(), type.scale() - scales.next());
      }
    }
    return conversion.apply(new LongVector(count, values, nulls));
  }

  private long nextDigits() throws IOException {
    if (limit - position < LONGEST_VARINT) {
      refill();
    }
    long zigzag = 0;
    byte piece;
    int shift = 0;
    do {
      piece = buffer[position++];
      zigzag |= (piece & 0x7FL) << shift;
      shift += 7;
    } while (piece < 0 && shift < Long.SIZE);
    if (piece < 0 || position > limit) {
      throw new EOFException("A decimal has no end");
    }
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }

  private void refill() throws IOException {
    int left = limit - position;
    System.arraycopy(buffer, position, buffer, 0, left);
    position = 0;
    limit = left + digits.readNBytes(buffer, left, buffer.length - left);
  }

  private long rescale(long stored, long missingDigits) throws IOException {
    long value = stored;
    if (missingDigits != 0 && stored != 0) {
      long factor = Decimals.powerOfTen(Math.toIntExact(Math.abs(missingDigits)));
      value =
          missingDigits > 0
              ? Math.multiplyExact(stored, factor)
              : Decimals.divideHalfUp(stored, factor);
    }
    if (!Decimals.fits(value, type.precision())) {
      throw new IOException("A value is too large for " + type);
    }
    return value;
  }
}
