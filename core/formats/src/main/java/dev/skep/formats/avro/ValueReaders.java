package dev.skep.formats.avro;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.DoubleBuilder;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.StructBuilder;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.formats.binary.Varints;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.text.TextLengths;
import dev.skep.functions.time.HybridCalendar;
import dev.skep.functions.time.Times;
import dev.skep.functions.time.ZoneOffsets;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

/// Decodes Avro's values straight into builders of the types that [AvroTypes#typeOf] gives.
///
/// @param zone from whose clock the writer moved timestamps to UTC
/// @param isHybrid whether days before 15 October 1582 are counted in the Julian calendar
record ValueReaders(ZoneId zone, boolean isHybrid) {
  @FunctionalInterface
  interface Reader {
    void read(BinaryDecoder in, VectorBuilder out) throws IOException;
  }

  Reader of(Schema schema) {
    DataType type = AvroTypes.typeOf(schema);
    return switch (schema.getType()) {
      case NULL -> (_, out) -> out.appendNull();
      case BOOLEAN -> (in, out) -> ((LongBuilder) out).append(in.readBoolean());
      case INT ->
          type == Primitive.DATE
              ? (in, out) -> ((LongBuilder) out).append(day(in.readInt()))
              : (in, out) -> ((LongBuilder) out).append(in.readInt());
      case LONG ->
          type == Primitive.TIMESTAMP
              ? timestamp(schema)
              : (in, out) -> ((LongBuilder) out).append(in.readLong());
      case FLOAT -> (in, out) -> ((DoubleBuilder) out).append(in.readFloat());
      case DOUBLE -> (in, out) -> ((DoubleBuilder) out).append(in.readDouble());
      case STRING, BYTES, FIXED ->
          bytes(schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1, type);
      case ENUM ->
          (in, out) -> ((BytesBuilder) out).append(schema.getEnumSymbols().get(in.readEnum()));
      case ARRAY -> repeated(of(schema.getElementType()));
      case MAP -> repeated(record(List.of(bytes(-1, Primitive.STRING), of(schema.getValueType()))));
      case RECORD -> record(schema.getFields().stream().map(field -> of(field.schema())).toList());
      case UNION -> union(schema);
    };
  }

  private long day(long stored) {
    return isHybrid ? HybridCalendar.toProleptic(stored) : stored;
  }

  private Reader timestamp(Schema schema) {
    long unit = AvroTypes.microsPerUnit(schema);
    long bound = Times.MAX_SECONDS * Times.MICROS_PER_SECOND / unit;
    ZoneOffsets clock =
        new ZoneOffsets(
            schema.getProp(AvroTypes.LOGICAL_TYPE).startsWith("local") ? ZoneOffset.UTC : zone);
    return (in, out) -> {
      long stored = in.readLong();
      if (stored < -bound || stored > bound) {
        out.appendNull();
      } else {
        long local = clock.toLocal(stored * unit);
        ((LongBuilder) out)
            .append(day(Times.date(local)) * Times.MICROS_PER_DAY + Times.timeOfDay(local));
      }
    };
  }

  /// @param fixedSize negative if each value has its length before it
  private static Reader bytes(int fixedSize, DataType type) {
    if (type instanceof DecimalType decimal) {
      BytesBuilder digits = new BytesBuilder(1);
      DecimalRegister register = new DecimalRegister();
      return (in, out) -> {
        digits.moveTo(0);
        int length = fill(in, fixedSize, digits);
        register
            .setBigEndian(digits.reserve(0), 0, length)
            .appendTo((LongBuilder) out, decimal.precision());
      };
    }
    return (in, out) -> {
      BytesBuilder text = (BytesBuilder) out;
      int length = fill(in, fixedSize, text);
      text.moveTo(
          text.position() + TextLengths.keptBytes(text.reserve(0), text.position(), length, type));
      text.endValue();
    };
  }

  /// Puts a value at the builder's position, which stays, and gives its length.
  private static int fill(BinaryDecoder in, int fixedSize, BytesBuilder out) throws IOException {
    int length =
        fixedSize >= 0 ? fixedSize : Varints.count(in.readLong(), in.inputStream().available());
    in.readFixed(out.reserve(length), out.position(), length);
    return length;
  }

  /// A map is laid out as an array of its entries.
  private static Reader repeated(Reader element) {
    return (in, out) -> {
      ArrayBuilder array = (ArrayBuilder) out;
      for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
        for (long i = 0; i < count; i++) {
          element.read(in, array.elements());
        }
      }
      array.endValue();
    };
  }

  private static Reader record(List<Reader> fields) {
    return (in, out) -> {
      StructBuilder struct = (StructBuilder) out;
      for (int i = 0; i < fields.size(); i++) {
        fields.get(i).read(in, struct.field(i));
      }
      struct.endValue();
    };
  }

  private Reader union(Schema union) {
    List<Schema> members = AvroTypes.members(union);
    Reader[] branches =
        union.getTypes().stream()
            .map(
                branch ->
                    members.size() > 1 && members.contains(branch)
                        ? tagged(members.indexOf(branch), members.size(), of(branch))
                        : of(branch))
            .toArray(Reader[]::new);
    return (in, out) -> branches[in.readIndex()].read(in, out);
  }

  private static Reader tagged(int tag, int count, Reader value) {
    List<Reader> fields =
        new ArrayList<>(Collections.<Reader>nCopies(count, (_, out) -> out.appendNull()));
    fields.set(tag, value);
    fields.addFirst((_, out) -> ((LongBuilder) out).append(tag));
    return record(fields);
  }
}
