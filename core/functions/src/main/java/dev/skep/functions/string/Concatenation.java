package dev.skep.functions.string;

import static dev.skep.columns.type.Primitive.STRING;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.text.TextLengths;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// `concat` and `concat_ws`.
final class Concatenation {
  private static final int SHORT_BYTES = 64;

  private Concatenation() {}

  static BoundScalar bind(CallSite call) {
    call.requireArity(1, Integer.MAX_VALUE);
    List<DataType> parameters = Parameters.each(call, TextRules::sizedText);
    return BoundScalar.strict(parameters, resultType(parameters), () -> Concatenation::concat);
  }

  static BoundScalar bindWithSeparator(CallSite call) {
    call.requireArity(2, Integer.MAX_VALUE);
    return BoundScalar.nullAware(
        Parameters.each(call, Concatenation::textOrTexts), STRING, () -> Concatenation::join);
  }

  /// CHAR from CHARs and VARCHAR from either kind, while the lengths add up to one that is allowed.
  private static DataType resultType(List<DataType> parts) {
    long length = parts.stream().mapToLong(TextLengths::lengthOf).sum();
    if (parts.stream().allMatch(CharType.class::isInstance)) {
      return length <= CharType.MAX_LENGTH ? new CharType((int) length) : STRING;
    }
    return length <= VarcharType.MAX_LENGTH ? new VarcharType((int) length) : STRING;
  }

  private static DataType textOrTexts(CallSite call, int index) {
    if (index > 0
        && call.type(index) instanceof ArrayType(DataType element)
        && (element.isText() || element == Primitive.VOID)) {
      return new ArrayType(STRING);
    }
    return Parameters.onlyText(call, index);
  }

  /// Measures every row first, so that the result is allocated once.
  private static Vector concat(Vector[] arguments, int size) {
    BytesVector[] parts = new BytesVector[arguments.length];
    boolean[] nulls = null;
    long total = 0;
    for (int i = 0; i < parts.length; i++) {
      parts[i] = (BytesVector) arguments[i].flatten();
      int[] lengths = parts[i].lengths();
      for (int row = 0; row < size; row++) {
        total += lengths[row];
      }
      boolean[] partNulls = parts[i].nulls();
      if (partNulls != null) {
        nulls = nulls == null ? new boolean[size] : nulls;
        for (int row = 0; row < size; row++) {
          nulls[row] |= partNulls[row];
        }
      }
    }
    byte[] data = new byte[Capacity.grow(0, total + Long.BYTES)];
    int[] starts = new int[size];
    int[] lengths = new int[size];
    int position = 0;
    for (int row = 0; row < size; row++) {
      starts[row] = position;
      for (BytesVector part : parts) {
        position = copy(part.data(), part.starts()[row], part.lengths()[row], data, position);
      }
      lengths[row] = position - starts[row];
    }
    return new BytesVector(size, data, starts, lengths, nulls);
  }

  /// May write up to eight bytes too many, which spares short values the cost of `arraycopy`.
  private static int copy(byte[] source, int start, int length, byte[] target, int position) {
    if (length <= Long.BYTES) {
      Bytes.setWord(target, position, Bytes.partialWord(source, start, length));
    } else if (length <= SHORT_BYTES && start + length <= source.length - Long.BYTES) {
      for (int offset = 0; offset < length; offset += Long.BYTES) {
        Bytes.setWord(target, position + offset, Bytes.word(source, start + offset));
      }
    } else {
      System.arraycopy(source, start, target, position, length);
    }
    return position + length;
  }

  private static Vector join(Vector[] arguments, int size) {
    BytesBuilder out = new BytesBuilder(size);
    Bytes separator = new Bytes();
    Bytes part = new Bytes();
    for (int row = 0; row < size; row++) {
      if (arguments[0].isNull(row)) {
        out.appendNull();
        continue;
      }
      arguments[0].getBytes(row, separator);
      boolean isFirst = true;
      for (int i = 1; i < arguments.length; i++) {
        Vector argument = arguments[i];
        if (argument.isNull(row)) {
          continue;
        }
        if (!isFirst) {
          out.write(separator);
        }
        isFirst = false;
        if (argument.base() instanceof ArrayVector arrays) {
          writeElements(arrays, argument.index(row), separator, part, out);
        } else {
          out.write(argument.getBytes(row, part));
        }
      }
      out.endValue();
    }
    return out.build();
  }

  private static void writeElements(
      ArrayVector arrays, int row, Bytes separator, Bytes view, BytesBuilder out) {
    int start = arrays.starts()[row];
    for (int index = start; index < start + arrays.lengths()[row]; index++) {
      if (index > start) {
        out.write(separator);
      }
      if (arrays.elements().isNull(index)) {
        out.write("null");
      } else {
        out.write(arrays.elements().getBytes(index, view));
      }
    }
  }
}
