package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.text.ValuePrinter;
import java.util.List;

/// Prints values as JSON.
record JsonPrinters(Spellings spellings) {
  ValuePrinter of(DataType type) {
    ValuePrinter present =
        switch (type) {
          case ArrayType array -> elements('[', of(array.element()), ']');
          case MapType map -> elements('{', entry(quoted(map.key()), of(map.value())), '}');
          case StructType struct -> object(struct);
          case UnionType _ -> throw SkepException.notSupported("A UNIONTYPE in a JSON table");
          case Primitive _, DecimalType _, CharType _, VarcharType _ -> leaf(type);
        };
    return (vector, row, out) -> {
      if (vector.isNull(row)) {
        out.write("null");
      } else {
        present.write(vector, row, out);
      }
    };
  }

  /// JSON has no number for NaN or an infinity, so they are strings.
  private ValuePrinter leaf(DataType type) {
    ValuePrinter bare = spellings.printer(type);
    ValuePrinter quoted = quoted(type);
    if (type.layout() == Layout.DOUBLE) {
      return (vector, row, out) ->
          (Double.isFinite(vector.getDouble(row)) ? bare : quoted).write(vector, row, out);
    }
    return type.isNumeric() || type == Primitive.BOOLEAN ? bare : quoted;
  }

  private ValuePrinter quoted(DataType type) {
    ValuePrinter bare = spellings.printer(type);
    BytesBuilder text = new BytesBuilder(1);
    return (vector, row, out) -> {
      text.moveTo(0);
      bare.write(vector, row, text);
      writeString(new String(text.reserve(0), 0, text.position(), UTF_8), out);
    };
  }

  private ValuePrinter object(StructType type) {
    List<ValuePrinter> members = type.types().stream().map(this::of).toList();
    return (vector, row, out) -> {
      out.write('{');
      for (int i = 0; i < members.size(); i++) {
        if (i > 0) {
          out.write(',');
        }
        writeString(type.fields().get(i).name(), out);
        out.write(':');
        members
            .get(i)
            .write(((StructVector) vector.base()).fields().get(i), vector.index(row), out);
      }
      out.write('}');
    };
  }

  private static ValuePrinter entry(ValuePrinter key, ValuePrinter value) {
    return (vector, row, out) -> {
      List<Vector> parts = ((StructVector) vector.base()).fields();
      if (parts.get(0).isNull(vector.index(row))) {
        throw new SkepException(
            ErrorCode.INVALID_VALUE, "JSON cannot hold a map whose key is NULL");
      }
      key.write(parts.get(0), vector.index(row), out);
      out.write(':');
      value.write(parts.get(1), vector.index(row), out);
    };
  }

  private static ValuePrinter elements(char open, ValuePrinter element, char close) {
    ValuePrinter separated = RowEncoder.elements(element, (byte) ',');
    return (vector, row, out) -> {
      out.write(open);
      separated.write(vector, row, out);
      out.write(close);
    };
  }

  private static void writeString(String text, BytesBuilder out) {
    byte[] escaped = JsonStringEncoder.getInstance().quoteAsUTF8(text);
    out.write('"');
    out.write(escaped, 0, escaped.length);
    out.write('"');
  }
}
