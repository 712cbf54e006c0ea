package dev.skep.formats.avro;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;

/// Encodes one column's values by an Avro schema, with proleptic days and timestamps in UTC.
record ValueWriters(String column) {
  @FunctionalInterface
  interface Writer {
    void write(Vector vector, int row, Encoder out) throws IOException;
  }

  Writer of(Schema schema) {
    if (schema.isUnion()) {
      return union(schema);
    }
    Writer present = present(schema);
    return (vector, row, out) -> {
      require(!vector.isNull(row) || schema.getType() == Schema.Type.NULL, "NULL");
      present.write(vector, row, out);
    };
  }

  private Writer present(Schema schema) {
    long unit = Math.max(1, AvroTypes.microsPerUnit(schema));
    return switch (schema.getType()) {
      case NULL -> (_, _, out) -> out.writeNull();
      case BOOLEAN -> (vector, row, out) -> out.writeBoolean(vector.getLong(row) != 0);
      case INT, LONG ->
          unit == 1
              ? (vector, row, out) -> out.writeLong(vector.getLong(row))
              : (vector, row, out) -> out.writeLong(Math.floorDiv(vector.getLong(row), unit));
      case FLOAT -> (vector, row, out) -> out.writeFloat((float) vector.getDouble(row));
      case DOUBLE -> (vector, row, out) -> out.writeDouble(vector.getDouble(row));
      case STRING, BYTES, FIXED -> bytes(schema);
      case ENUM ->
          (vector, row, out) -> {
            String symbol = vector.getString(row);
            require(schema.hasEnumSymbol(symbol), "'" + symbol + "'");
            out.writeEnum(schema.getEnumOrdinal(symbol));
          };
      case ARRAY -> repeated(of(schema.getElementType()));
      case MAP ->
          repeated(
              record(List.of(of(Schema.create(Schema.Type.STRING)), of(schema.getValueType()))));
      case RECORD -> record(schema.getFields().stream().map(field -> of(field.schema())).toList());
      case UNION -> union(schema);
    };
  }

  private Writer bytes(Schema schema) {
    boolean isDecimal = AvroTypes.typeOf(schema) instanceof DecimalType;
    int fixedSize = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1;
    byte[] digits = new byte[Math.max(fixedSize, 2 * Long.BYTES)];
    Bytes value = new Bytes();
    return (vector, row, out) -> {
      if (isDecimal) {
        twosComplement(vector, row, fixedSize, digits, value);
      } else {
        vector.getBytes(row, value);
      }
      if (fixedSize < 0) {
        out.writeInt(value.length());
      } else {
        require(value.length() == fixedSize, "a value of another length than its fixed one");
      }
      out.writeFixed(value.data(), value.start(), value.length());
    };
  }

  /// Points `out` at a decimal's fewest big-endian bytes, but at least `least`, within `room`.
  private static void twosComplement(Vector vector, int row, int least, byte[] room, Bytes out) {
    long low = vector.getLong(row);
    long high = vector.getExtension(row) + (low >> 63);
    long sign = high >> 63;
    int bits =
        high == sign
            ? Long.SIZE - Long.numberOfLeadingZeros(low ^ sign)
            : 2 * Long.SIZE - Long.numberOfLeadingZeros(high ^ sign);
    Arrays.fill(room, 0, room.length - 2 * Long.BYTES, (byte) sign);
    Bytes.setWord(room, room.length - 2 * Long.BYTES, Long.reverseBytes(high));
    Bytes.setWord(room, room.length - Long.BYTES, Long.reverseBytes(low));
    int length = Math.max(least, bits / Byte.SIZE + 1);
    out.set(room, room.length - length, length);
  }

  private static Writer repeated(Writer element) {
    return (vector, row, out) -> {
      ArrayVector array = (ArrayVector) vector.base();
      int index = vector.index(row);
      out.writeArrayStart();
      out.setItemCount(array.lengths()[index]);
      for (int i = 0; i < array.lengths()[index]; i++) {
        out.startItem();
        element.write(array.elements(), array.starts()[index] + i, out);
      }
      out.writeArrayEnd();
    };
  }

  static Writer record(List<Writer> fields) {
    return (vector, row, out) -> {
      for (int i = 0; i < fields.size(); i++) {
        fields.get(i).write(((StructVector) vector.base()).fields().get(i), vector.index(row), out);
      }
    };
  }

  /// Avro has one null for a whole union, so a tagged NULL loses its tag.
  private Writer union(Schema union) {
    List<Schema> members = AvroTypes.members(union);
    List<Writer> writers = members.stream().map(this::present).toList();
    int[] branches = members.stream().mapToInt(union.getTypes()::indexOf).toArray();
    int nullBranch = union.getTypes().indexOf(Schema.create(Schema.Type.NULL));
    return (vector, row, out) -> {
      boolean isTagged = members.size() > 1 && !vector.isNull(row);
      int index = isTagged ? vector.index(row) : row;
      int tag =
          isTagged ? (int) ((StructVector) vector.base()).fields().getFirst().getLong(index) : 0;
      Vector values = isTagged ? ((StructVector) vector.base()).fields().get(tag + 1) : vector;
      if (values.isNull(index)) {
        require(nullBranch >= 0, "NULL");
        out.writeIndex(nullBranch);
      } else {
        out.writeIndex(branches[tag]);
        writers.get(tag).write(values, index, out);
      }
    };
  }

  private void require(boolean isAllowed, String what) {
    if (!isAllowed) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "The table's Avro schema does not allow %s in column %s".formatted(what, column));
    }
  }
}
