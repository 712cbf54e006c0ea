package dev.skep.formats.parquet.read;

import dev.skep.columns.vector.Vector;
import dev.skep.formats.parquet.encoding.HybridDecoder;
import dev.skep.formats.parquet.encoding.ValueDecoder;
import dev.skep.formats.schema.Conversion;

/// A data page that is being read.
///
/// @param conversion of what `decoder` gives to the table's type
record Page(
    byte[] buffer,
    HybridDecoder repetitions,
    HybridDecoder definitions,
    ValueDecoder decoder,
    Conversion conversion) {

  Vector read(int count) {
    return convert(decoder.read(count));
  }

  /// As [ValueDecoder#gather].
  Vector gather(int[] positions, int count, int span) {
    return count == span ? read(count) : convert(decoder.gather(positions, count, span));
  }

  private Vector convert(Vector values) {
    return conversion == Conversion.NONE ? values : conversion.apply(values.flatten());
  }
}
