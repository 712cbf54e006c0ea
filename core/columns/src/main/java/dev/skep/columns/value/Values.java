package dev.skep.columns.value;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DoubleBuilder;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.StructBuilder;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Moves single values between vectors and Java objects, for literals, statistics, results and
/// tests; never for each row of a scan. Each type has exactly one class, so that `equals` works:
///
/// | Type | Class |
/// |---|---|
/// | BOOLEAN; the four integers; FLOAT and DOUBLE | `Boolean`; `Long`; `Double` |
/// | DECIMAL | `BigDecimal` at the type's scale |
/// | STRING, VARCHAR, CHAR (unpadded); BINARY | `String`; [Binary] |
/// | DATE; TIMESTAMP; TIMESTAMP WITH LOCAL TIME ZONE | `LocalDate`; `LocalDateTime`; `Instant` |
/// | The two intervals | `Period` of months only; `Duration` |
/// | ARRAY, STRUCT, UNIONTYPE (as its storage struct); MAP | `List`; `Map` in entry order |
public final class Values {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int NANOS_PER_MICRO = 1000;

  private Values() {}

  public static @Nullable Object get(DataType type, Vector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    return switch (type) {
      case Primitive primitive -> getPrimitive(primitive, vector, row);
      case DecimalType decimal ->
          toDecimal(vector.getLong(row), vector.getExtension(row), decimal.scale());
      case CharType _, VarcharType _ -> vector.getString(row);
      case ArrayType array -> getElements(array.element(), vector, row);
      case MapType map -> {
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (Object entry : getElements(map.entry(), vector, row)) {
          List<?> pair = (List<?>) requireNonNull(entry);
          entries.put(pair.get(0), pair.get(1));
        }
        yield entries;
      }
      case StructType struct ->
          getRow(struct.types(), ((StructVector) vector.base()).fields(), vector.index(row));
      case UnionType union -> get(union.storage(), vector, row);
    };
  }

  public static List<@Nullable Object> getRow(List<DataType> types, List<Vector> columns, int row) {
    List<@Nullable Object> values = new ArrayList<>(types.size());
    for (int i = 0; i < types.size(); i++) {
      values.add(get(types.get(i), columns.get(i), row));
    }
    return values;
  }

  public static FlatVector toVector(DataType type, Collection<? extends @Nullable Object> values) {
    VectorBuilder builder = VectorBuilder.of(type, values.size());
    values.forEach(value -> append(type, value, builder));
    return builder.build();
  }

  public static ConstantVector toConstant(DataType type, @Nullable Object value, int size) {
    VectorBuilder builder = VectorBuilder.of(type, 1);
    append(type, value, builder);
    return new ConstantVector(size, builder.build());
  }

  public static Batch toBatch(
      List<DataType> types, List<? extends List<? extends @Nullable Object>> rows) {
    List<Vector> columns = new ArrayList<>();
    for (int column = 0; column < types.size(); column++) {
      VectorBuilder builder = VectorBuilder.of(types.get(column), rows.size());
      for (List<? extends @Nullable Object> row : rows) {
        append(types.get(column), row.get(column), builder);
      }
      columns.add(builder.build());
    }
    return new Batch(rows.size(), columns);
  }

  public static void append(DataType type, @Nullable Object value, VectorBuilder out) {
    if (value == null) {
      out.appendNull();
      return;
    }
    switch (type) {
      case Primitive primitive -> appendPrimitive(primitive, value, out);
      case DecimalType decimal ->
          appendUnscaled(
              ((BigDecimal) value)
                  .setScale(decimal.scale(), RoundingMode.UNNECESSARY)
                  .unscaledValue(),
              (LongBuilder) out);
      case CharType _, VarcharType _ -> ((BytesBuilder) out).append((String) value);
      case ArrayType array -> appendElements(array.element(), (List<?>) value, (ArrayBuilder) out);
      case MapType map -> {
        List<Object> entries = new ArrayList<>();
        ((Map<?, ?>) value).forEach((key, mapped) -> entries.add(Arrays.asList(key, mapped)));
        appendElements(map.entry(), entries, (ArrayBuilder) out);
      }
      case StructType struct -> {
        StructBuilder fields = (StructBuilder) out;
        for (int i = 0; i < struct.fields().size(); i++) {
          append(struct.fields().get(i).type(), ((List<?>) value).get(i), fields.field(i));
        }
        fields.endValue();
      }
      case UnionType union -> append(union.storage(), value, out);
    }
  }

  public static BigDecimal toDecimal(long value, long extension, int scale) {
    if (extension == 0) {
      return BigDecimal.valueOf(value, scale);
    }
    return new BigDecimal(
        BigInteger.valueOf(extension).shiftLeft(Long.SIZE).add(BigInteger.valueOf(value)), scale);
  }

  /// Appends an unscaled decimal of at most 38 digits.
  public static void appendUnscaled(BigInteger unscaled, LongBuilder out) {
    long value = unscaled.longValue();
    out.append(value, unscaled.shiftRight(Long.SIZE).longValue() + (value < 0 ? 1 : 0));
  }

  /// The time since the epoch, or the length of an interval, that two words hold.
  public static Duration toDuration(long micros, long nanos) {
    return Duration.ofSeconds(
        Math.floorDiv(micros, MICROS_PER_SECOND),
        Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO + nanos);
  }

  public static void appendTime(long seconds, int nanoOfSecond, LongBuilder out) {
    out.append(
        seconds * MICROS_PER_SECOND + nanoOfSecond / NANOS_PER_MICRO,
        nanoOfSecond % NANOS_PER_MICRO);
  }

  private static @Nullable Object getPrimitive(Primitive type, Vector vector, int row) {
    return switch (type) {
      case VOID -> null;
      case BOOLEAN -> vector.getLong(row) != 0;
      case TINYINT, SMALLINT, INT, BIGINT -> vector.getLong(row);
      case FLOAT, DOUBLE -> vector.getDouble(row);
      case STRING -> vector.getString(row);
      case BINARY -> new Binary(vector.getBytes(row, new Bytes()).toArray());
      case DATE -> LocalDate.ofEpochDay(vector.getLong(row));
      case TIMESTAMP ->
          LocalDateTime.ofInstant(Instant.EPOCH.plus(getDuration(vector, row)), ZoneOffset.UTC);
      case TIMESTAMP_LOCAL_ZONE -> Instant.EPOCH.plus(getDuration(vector, row));
      case INTERVAL_YEAR_MONTH -> Period.ofMonths((int) vector.getLong(row));
      case INTERVAL_DAY_TIME -> getDuration(vector, row);
    };
  }

  private static Duration getDuration(Vector vector, int row) {
    return toDuration(vector.getLong(row), vector.getExtension(row));
  }

  private static List<@Nullable Object> getElements(DataType elementType, Vector vector, int row) {
    ArrayVector array = (ArrayVector) vector.base();
    int index = vector.index(row);
    List<@Nullable Object> elements = new ArrayList<>(array.lengths()[index]);
    for (int i = 0; i < array.lengths()[index]; i++) {
      elements.add(get(elementType, array.elements(), array.starts()[index] + i));
    }
    return elements;
  }

  @SuppressWarnings({"JavaInstantGetSecondsGetNano", "JavaDurationGetSecondsGetNano"})
  private static void appendPrimitive(Primitive type, Object value, VectorBuilder out) {
    switch (type) {
      case VOID -> out.appendNull();
      case BOOLEAN -> ((LongBuilder) out).append((Boolean) value);
      case TINYINT, SMALLINT, INT, BIGINT -> ((LongBuilder) out).append((Long) value);
      case FLOAT, DOUBLE -> ((DoubleBuilder) out).append((Double) value);
      case STRING -> ((BytesBuilder) out).append((String) value);
      case BINARY -> ((BytesBuilder) out).append(((Binary) value).bytes());
      case DATE -> ((LongBuilder) out).append(((LocalDate) value).toEpochDay());
      case TIMESTAMP ->
          appendPrimitive(
              Primitive.TIMESTAMP_LOCAL_ZONE,
              ((LocalDateTime) value).toInstant(ZoneOffset.UTC),
              out);
      case TIMESTAMP_LOCAL_ZONE ->
          appendTime(
              ((Instant) value).getEpochSecond(), ((Instant) value).getNano(), (LongBuilder) out);
      case INTERVAL_YEAR_MONTH -> ((LongBuilder) out).append(((Period) value).toTotalMonths());
      case INTERVAL_DAY_TIME ->
          appendTime(
              ((Duration) value).toSeconds(), ((Duration) value).getNano(), (LongBuilder) out);
    }
  }

  private static void appendElements(DataType elementType, List<?> elements, ArrayBuilder out) {
    elements.forEach(element -> append(elementType, element, out.elements()));
    out.endValue();
  }
}
