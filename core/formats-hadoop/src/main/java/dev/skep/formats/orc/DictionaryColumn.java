package dev.skep.formats.orc;

import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.schema.Conversion;
import java.io.IOException;
import java.util.Objects;
import org.apache.orc.OrcProto;

/// Text that is stored as a dictionary, and stays one. The library would expand it.
final class DictionaryColumn extends FlatColumn {
  private final IntegerRuns ids;
  private final int entries;

  /// The stored entries, then a NULL if the column has any.
  private final FlatVector dictionary;

  DictionaryColumn(Stripe stripe, int column, Conversion conversion) throws IOException {
    super(stripe, column);
    ids = new IntegerRuns(stripe.bytes(column, OrcProto.Stream.Kind.DATA), false);
    entries = stripe.getEncoding(column).getDictionarySize();
    Vector stored =
        BytesColumn.read(
            new IntegerRuns(stripe.bytes(column, OrcProto.Stream.Kind.LENGTH), false),
            stripe.bytes(column, OrcProto.Stream.Kind.DICTIONARY_DATA),
            entries);
    if (mayHaveNulls()) {
      int[] rows = Rows.range(0, entries + 1);
      rows[entries] = Rows.NONE;
      stored = Rows.selectOrNull(Primitive.STRING, stored, rows, rows.length);
    }
    dictionary = conversion.apply(stored.flatten());
  }

  @Override
  Vector values(int stored, int[] picks, int count) throws IOException {
    long[] all = ids.next(stored);
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      rows[i] = Objects.checkIndex((int) all[count == stored ? i : picks[i]], entries);
    }
    return new DictionaryVector(count, rows, dictionary);
  }

  @Override
  Vector withNulls(Vector values, int[] places) {
    int[] present = ((DictionaryVector) values).ids();
    int[] rows = new int[places.length];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = places[row] == Rows.NONE ? entries : present[places[row]];
    }
    return new DictionaryVector(rows.length, rows, dictionary);
  }
}
