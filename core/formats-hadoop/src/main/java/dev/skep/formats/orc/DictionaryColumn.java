package dev.skep.formats.orc;

import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.schema.Conversion;
import java.io.IOException;
import java.util.Objects;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.IntegerReader;

/// Text that is stored as a dictionary, and stays one. The library would expand it.
final class DictionaryColumn implements StripeColumn {
  private final NullMasks masks;
  private final IntegerReader ids;
  private final int entries;

  /// The stored entries, then a NULL if the column has any.
  private final FlatVector dictionary;

  DictionaryColumn(Stripe stripe, int column, Conversion conversion) throws IOException {
    masks = new NullMasks(stripe, column);
    ids = stripe.integers(column, OrcProto.Stream.Kind.DATA, false);
    entries = stripe.getEncoding(column).getDictionarySize();
    byte[] data = stripe.bytes(column, OrcProto.Stream.Kind.DICTIONARY_DATA).readAllBytes();
    // Entries differ, so at most one is empty.
    Objects.checkIndex(entries, data.length + 2L);
    int size = entries + (masks.mayHaveNulls() ? 1 : 0);
    int[] starts = new int[size];
    int[] lengths = new int[size];
    IntegerReader storedLengths = stripe.integers(column, OrcProto.Stream.Kind.LENGTH, false);
    int position = 0;
    for (int entry = 0; entry < entries; entry++) {
      lengths[entry] = (int) storedLengths.next();
      starts[entry] = Objects.checkFromIndexSize(position, lengths[entry], data.length);
      position += lengths[entry];
    }
    boolean[] nulls = null;
    if (masks.mayHaveNulls()) {
      nulls = new boolean[size];
      nulls[entries] = true;
    }
    dictionary = conversion.apply(new BytesVector(size, data, starts, lengths, nulls));
  }

  static boolean suits(Stripe stripe, int column) {
    OrcProto.ColumnEncoding.Kind kind = stripe.getEncoding(column).getKind();
    return kind == OrcProto.ColumnEncoding.Kind.DICTIONARY
        || kind == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2;
  }

  @Override
  public Vector next(int count) throws IOException {
    boolean[] nulls = masks.next(count);
    int[] rows = new int[count];
    for (int row = 0; row < count; row++) {
      rows[row] =
          nulls != null && nulls[row] ? entries : Objects.checkIndex((int) ids.next(), entries);
    }
    return new DictionaryVector(count, rows, dictionary);
  }
}
