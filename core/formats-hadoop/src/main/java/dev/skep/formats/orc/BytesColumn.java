package dev.skep.formats.orc;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.formats.schema.Conversion;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.orc.OrcProto;

/// Text and binary values that are stored one after another.
final class BytesColumn extends ConvertedColumn {
  private final IntegerRuns storedLengths;
  private final InputStream bytes;

  BytesColumn(Stripe stripe, int column, DataType type, Conversion conversion) {
    super(stripe, column, type, conversion);
    storedLengths = new IntegerRuns(stripe.bytes(column, OrcProto.Stream.Kind.LENGTH), false);
    bytes = stripe.bytes(column, OrcProto.Stream.Kind.DATA);
  }

  /// Reads `count` values, which may be more than a batch has.
  static BytesVector read(IntegerRuns storedLengths, InputStream bytes, int count)
      throws IOException {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    long total = 0;
    for (int done = 0; done < count; done += Batch.MAX_ROWS) {
      int step = Math.min(Batch.MAX_ROWS, count - done);
      long[] next = storedLengths.next(step);
      for (int i = 0; i < step; i++) {
        starts[done + i] = (int) total;
        lengths[done + i] = (int) Objects.checkIndex(next[i], Integer.MAX_VALUE);
        total += next[i];
      }
    }
    byte[] data = new byte[Math.toIntExact(total)];
    if (bytes.readNBytes(data, 0, data.length) < data.length) {
      throw new EOFException(bytes + " ends early");
    }
    return new BytesVector(count, data, starts, lengths, null);
  }

  @Override
  FlatVector stored(int stored, int[] picks, int count) throws IOException {
    BytesVector all = read(storedLengths, bytes, stored);
    return count == stored ? all : all.select(picks, count);
  }
}
