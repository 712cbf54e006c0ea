package dev.skep.formats.text;

import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;

/// Turns a column of fields into values. For one thread.
@FunctionalInterface
interface FieldDecoder {
  /// @param fields as they stand in the file, with NULL for a missing one
  /// @return may share the arrays of `fields` if it is text, and only their data if it is nested
  FlatVector decode(BytesVector fields);

  /// Told of each field that is neither empty nor NULL and does not parse.
  interface Failures {
    void add(int start, int length);
  }
}
