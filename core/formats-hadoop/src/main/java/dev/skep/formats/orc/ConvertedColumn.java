package dev.skep.formats.orc;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.schema.Conversion;
import java.io.IOException;

/// A flat column whose values are turned into the table's type run by run.
abstract class ConvertedColumn extends FlatColumn {
  private final DataType type;
  private final Conversion conversion;

  ConvertedColumn(Stripe stripe, int column, DataType type, Conversion conversion) {
    super(stripe, column);
    this.type = type;
    this.conversion = conversion;
  }

  /// As [#values], in the file's type.
  abstract FlatVector stored(int stored, int[] picks, int count) throws IOException;

  @Override
  final Vector values(int stored, int[] picks, int count) throws IOException {
    return conversion.apply(stored(stored, picks, count));
  }

  @Override
  final Vector withNulls(Vector values, int[] places) {
    return Rows.selectOrNull(type, values, places, places.length);
  }
}
