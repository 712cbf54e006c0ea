package dev.skep.functions.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.FunctionContext;

/// Single values as strings. For a whole column, keep a [ValuePrinter].
public final class ValueText {
  private static final int EXPECTED_BYTES = 32;

  private ValueText() {}

  /// A value that is not NULL, as Hive's clients see it.
  public static String print(DataType type, Vector vector, int row, FunctionContext context) {
    if (type == Primitive.STRING) {
      return vector.getString(row);
    }
    BytesBuilder text = new BytesBuilder(0, EXPECTED_BYTES);
    ValuePrinter.of(type, context.zone()).write(vector, row, text);
    return new String(text.reserve(0), 0, text.position(), UTF_8);
  }
}
