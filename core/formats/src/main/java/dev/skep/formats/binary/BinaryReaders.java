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
import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.DoubleBuilder;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.StructBuilder;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.text.TextLengths;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;

/// Reads the values of LazyBinarySerDe. Damaged bytes cause the unchecked exceptions of
/// `ByteBuffer`.
@SuppressWarnings("ByteBufferBackingArray") // Each buffer wraps a whole array.
public final class BinaryReaders {
  /// Appends the value at the buffer's position, and moves past it.
  @FunctionalInterface
  public interface Reader {
    void read(ByteBuffer in, VectorBuilder out);
  }

  private static final int MAX_DECIMAL_BYTES = 17;

  private BinaryReaders() {}

  /// For a value that has no length before it, and ends by itself or at the buffer's limit.
  public static Reader bare(DataType type) {
    return switch (type) {
      case ArrayType array -> array(member(array.element()));
      case MapType map -> map(member(map.key()), member(map.value()));
      case StructType struct -> struct(members(struct.types()));
      case UnionType union -> union(members(union.alternatives()));
      case CharType _, VarcharType _ -> text(type);
      case DecimalType decimal -> decimal(decimal);
      case Primitive primitive -> primitive(primitive);
    };
  }

  /// For a value inside another.
  private static Reader member(DataType type) {
    Reader bare = bare(type);
    if (type.layout() != Layout.BYTES && !type.isNested()) {
      return bare;
    }
    boolean isNested = type.isNested();
    return (in, out) -> {
      int length = Varints.count(isNested ? in.getInt() : Varints.read(in), in.remaining());
      int limit = in.limit();
      int end = in.position() + length;
      bare.read(in.limit(end), out);
      in.limit(limit).position(end);
    };
  }

  private static List<Reader> members(List<DataType> types) {
    return types.stream().map(BinaryReaders::member).toList();
  }

  private static Reader primitive(Primitive type) {
    return switch (type) {
      case VOID -> (_, out) -> out.appendNull();
      case BOOLEAN -> (in, out) -> ((LongBuilder) out).append(in.get() != 0);
      case TINYINT -> (in, out) -> ((LongBuilder) out).append(in.get());
      case SMALLINT -> (in, out) -> ((LongBuilder) out).append(in.getShort());
      case INT, DATE, INTERVAL_YEAR_MONTH -> (in, out) -> ((LongBuilder) out).append(readInt(in));
      case BIGINT -> (in, out) -> ((LongBuilder) out).append(Varints.read(in));
      case FLOAT -> (in, out) -> ((DoubleBuilder) out).append(in.getFloat());
      case DOUBLE -> (in, out) -> ((DoubleBuilder) out).append(in.getDouble());
      case STRING, BINARY ->
          (in, out) -> ((BytesBuilder) out).append(in.array(), in.position(), in.remaining());
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> (in, out) -> BinaryTimes.read(in, (LongBuilder) out);
      case INTERVAL_DAY_TIME ->
          (in, out) ->
              Values.append(type, Duration.ofSeconds(Varints.read(in), Varints.read(in)), out);
    };
  }

  private static Reader text(DataType type) {
    return (in, out) ->
        ((BytesBuilder) out)
            .append(
                in.array(),
                in.position(),
                TextLengths.keptBytes(in.array(), in.position(), in.remaining(), type));
  }

  private static Reader decimal(DecimalType type) {
    DecimalRegister register = new DecimalRegister();
    return (in, out) -> {
      int scale = Varints.readCount(in, DecimalType.MAX_PRECISION);
      int length = Varints.readCount(in, Math.min(MAX_DECIMAL_BYTES, in.remaining()));
      int start = in.position();
      in.position(start + length);
      register
          .setBigEndian(in.array(), start, length)
          .rescale(scale, type.scale())
          .appendTo((LongBuilder) out, type.precision());
    };
  }

  private static Reader array(Reader element) {
    return (in, out) -> {
      ArrayBuilder array = (ArrayBuilder) out;
      int count = Varints.readCount(in, (long) Byte.SIZE * in.remaining());
      int flags = skipFlags(in, count);
      for (int i = 0; i < count; i++) {
        readIf(isSet(in, flags, i), element, in, array.elements());
      }
      array.endValue();
    };
  }

  private static Reader map(Reader key, Reader value) {
    return (in, out) -> {
      ArrayBuilder map = (ArrayBuilder) out;
      StructBuilder entries = (StructBuilder) map.elements();
      int count = Varints.readCount(in, (long) Byte.SIZE / 2 * in.remaining());
      int flags = skipFlags(in, 2L * count);
      for (int i = 0; i < count; i++) {
        readIf(isSet(in, flags, 2L * i), key, in, entries.field(0));
        readIf(isSet(in, flags, 2L * i + 1), value, in, entries.field(1));
        entries.endValue();
      }
      map.endValue();
    };
  }

  /// Each eight fields have a byte of flags before them. Fields past the end were added later.
  private static Reader struct(List<Reader> members) {
    return (in, out) -> {
      StructBuilder struct = (StructBuilder) out;
      int flags = 0;
      for (int i = 0; i < members.size(); i++, flags >>= 1) {
        if (i % Byte.SIZE == 0) {
          flags = in.hasRemaining() ? in.get() : 0;
        }
        readIf((flags & 1) != 0, members.get(i), in, struct.field(i));
      }
      struct.endValue();
    };
  }

  private static Reader union(List<Reader> alternatives) {
    return (in, out) -> {
      StructBuilder union = (StructBuilder) out;
      int tag = Varints.count(in.get(), alternatives.size() - 1L);
      ((LongBuilder) union.field(0)).append(tag);
      for (int i = 0; i < alternatives.size(); i++) {
        readIf(i == tag && in.hasRemaining(), alternatives.get(i), in, union.field(i + 1));
      }
      union.endValue();
    };
  }

  private static int skipFlags(ByteBuffer in, long count) {
    int start = in.position();
    in.position(start + (int) Math.ceilDiv(count, Byte.SIZE));
    return start;
  }

  private static boolean isSet(ByteBuffer in, int flags, long index) {
    return (in.get(flags + (int) (index / Byte.SIZE)) >> (index % Byte.SIZE) & 1) != 0;
  }

  private static void readIf(boolean isPresent, Reader reader, ByteBuffer in, VectorBuilder out) {
    if (isPresent) {
      reader.read(in, out);
    } else {
      out.appendNull();
    }
  }

  private static int readInt(ByteBuffer in) {
    return (int) Varints.read(in);
  }
}
