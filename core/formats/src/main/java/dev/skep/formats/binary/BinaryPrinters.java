package dev.skep.formats.binary;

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
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.text.ValuePrinter;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;

/// Writes the values of LazyBinarySerDe, as [BinaryReaders] reads them.
public final class BinaryPrinters {
  private BinaryPrinters() {}

  /// For a value that is not NULL and needs no length before it.
  public static ValuePrinter bare(DataType type) {
    return switch (type) {
      case ArrayType array -> collection(List.of(member(array.element())));
      case MapType map -> collection(members(map.entry().types()));
      case StructType struct -> struct(members(struct.types()));
      case UnionType union -> union(members(union.alternatives()));
      case CharType _, VarcharType _ -> ValuePrinter.of(type, ZoneOffset.UTC);
      case DecimalType decimal ->
          (vector, row, out) -> writeDecimal(vector, row, decimal.scale(), out);
      case Primitive primitive -> primitive(primitive);
    };
  }

  /// For a value inside another. NULL takes no bytes.
  private static ValuePrinter member(DataType type) {
    ValuePrinter bare = bare(type);
    ValuePrinter present =
        type.isNested() || type.layout() == Layout.BYTES ? withLength(bare, type.isNested()) : bare;
    return (vector, row, out) -> {
      if (!vector.isNull(row)) {
        present.write(vector, row, out);
      }
    };
  }

  private static ValuePrinter withLength(ValuePrinter bare, boolean isFixed) {
    BytesBuilder value = new BytesBuilder(1);
    return (vector, row, out) -> {
      value.moveTo(0);
      bare.write(vector, row, value);
      if (isFixed) {
        Varints.writeFixed(value.position(), Integer.BYTES, out);
      } else {
        Varints.write(value.position(), out);
      }
      out.write(value.reserve(0), 0, value.position());
    };
  }

  private static List<ValuePrinter> members(List<DataType> types) {
    return types.stream().map(BinaryPrinters::member).toList();
  }

  private static ValuePrinter primitive(Primitive type) {
    return switch (type) {
      case VOID, BOOLEAN, TINYINT -> (vector, row, out) -> out.write((int) vector.getLong(row));
      case SMALLINT ->
          (vector, row, out) -> Varints.writeFixed(vector.getLong(row), Short.BYTES, out);
      case INT, BIGINT, DATE, INTERVAL_YEAR_MONTH ->
          (vector, row, out) -> Varints.write(vector.getLong(row), out);
      case FLOAT ->
          (vector, row, out) ->
              Varints.writeFixed(
                  Float.floatToIntBits((float) vector.getDouble(row)), Float.BYTES, out);
      case DOUBLE ->
          (vector, row, out) ->
              Varints.writeFixed(Double.doubleToLongBits(vector.getDouble(row)), Double.BYTES, out);
      case STRING, BINARY -> ValuePrinter.of(type, ZoneOffset.UTC);
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE ->
          (vector, row, out) ->
              BinaryTimes.write(vector.getLong(row), vector.getExtension(row), out);
      case INTERVAL_DAY_TIME ->
          (vector, row, out) -> {
            Duration length = Values.toDuration(vector.getLong(row), vector.getExtension(row));
            // Both parts carry the sign.
            int sign = length.isNegative() ? -1 : 1;
            Varints.write(sign * length.abs().toSeconds(), out);
            Varints.write((long) sign * length.abs().getNano(), out);
          };
    };
  }

  private static void writeDecimal(Vector vector, int row, int scale, BytesBuilder out) {
    byte[] digits =
        Values.toDecimal(vector.getLong(row), vector.getExtension(row), scale)
            .unscaledValue()
            .toByteArray();
    Varints.write(scale, out);
    Varints.writeCounted(digits, 0, digits.length, out);
  }

  /// @param parts for an array's element, or for a map's key and value
  private static ValuePrinter collection(List<ValuePrinter> parts) {
    return (vector, row, out) -> {
      ArrayVector array = (ArrayVector) vector.base();
      int first = array.starts()[vector.index(row)];
      int count = array.lengths()[vector.index(row)];
      Varints.write(count, out);
      int flags = out.position();
      for (int bit = 0; bit < count * parts.size(); bit += Byte.SIZE) {
        out.write(0);
      }
      boolean isMap = parts.size() > 1;
      for (int bit = 0; bit < count * parts.size(); bit++) {
        int element = first + bit / parts.size();
        Vector values =
            isMap
                ? ((StructVector) array.elements().base()).fields().get(bit % 2)
                : array.elements();
        writeFlagged(
            parts.get(bit % parts.size()),
            values,
            isMap ? array.elements().index(element) : element,
            flags + bit / Byte.SIZE,
            bit,
            out);
      }
    };
  }

  private static ValuePrinter struct(List<ValuePrinter> members) {
    return (vector, row, out) -> {
      int flags = 0;
      for (int i = 0; i < members.size(); i++) {
        if (i % Byte.SIZE == 0) {
          flags = out.position();
          out.write(0);
        }
        writeFlagged(
            members.get(i),
            ((StructVector) vector.base()).fields().get(i),
            vector.index(row),
            flags,
            i,
            out);
      }
    };
  }

  private static void writeFlagged(
      ValuePrinter member, Vector values, int row, int flags, int bit, BytesBuilder out) {
    out.reserve(0)[flags] |= (byte) (values.isNull(row) ? 0 : 1 << (bit % Byte.SIZE));
    member.write(values, row, out);
  }

  private static ValuePrinter union(List<ValuePrinter> alternatives) {
    return (vector, row, out) -> {
      List<Vector> fields = ((StructVector) vector.base()).fields();
      int tag = (int) fields.getFirst().getLong(vector.index(row));
      out.write(tag);
      alternatives.get(tag).write(fields.get(tag + 1), vector.index(row), out);
    };
  }
}
