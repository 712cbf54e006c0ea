package dev.skep.formats.orc;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.formats.schema.Conversion;
import java.io.IOException;
import java.util.Arrays;
import org.apache.orc.OrcProto;

/// SMALLINT, INT, BIGINT and DATE.
final class IntegerColumn extends ConvertedColumn {
  private final IntegerRuns numbers;

  IntegerColumn(Stripe stripe, int column, DataType type, Conversion conversion) {
    super(stripe, column, type, conversion);
    numbers = new IntegerRuns(stripe.bytes(column, OrcProto.Stream.Kind.DATA), true);
  }

  @Override
  FlatVector stored(int stored, int[] picks, int count) throws IOException {
    long[] all = numbers.next(stored);
    return LongVector.of(
        count == stored ? Arrays.copyOf(all, count) : Rows.gather(all, picks, count));
  }
}
