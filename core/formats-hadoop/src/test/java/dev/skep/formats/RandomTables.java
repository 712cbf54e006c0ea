package dev.skep.formats;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.value.Binary;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/// Seeded schemas and rows that cover each type's whole range.
record RandomTables(Random random, boolean withUnions) {
  static final List<DataType> LEAVES =
      List.of(
          Primitive.BOOLEAN,
          Primitive.TINYINT,
          Primitive.SMALLINT,
          Primitive.INT,
          Primitive.BIGINT,
          Primitive.FLOAT,
          Primitive.DOUBLE,
          Primitive.STRING,
          Primitive.BINARY,
          Primitive.DATE,
          Primitive.TIMESTAMP,
          Primitive.TIMESTAMP_LOCAL_ZONE,
          new CharType(4),
          new VarcharType(4),
          new DecimalType(5, 2),
          new DecimalType(18, 0),
          new DecimalType(20, 20),
          new DecimalType(38, 7));

  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  DataType type(int depth) {
    return switch (depth == 0 ? -1 : random.nextInt(withUnions ? 5 : 4)) {
      case 1 -> new ArrayType(type(depth - 1));
      case 2 -> new MapType(Primitive.STRING, type(depth - 1));
      case 3 -> StructType.anonymous(List.of(type(depth - 1), type(depth - 1)));
      case 4 -> new UnionType(List.of(type(depth - 1), type(depth - 1)));
      default -> LEAVES.get(random.nextInt(LEAVES.size()));
    };
  }

  /// Each column has long runs, few values or all different ones, with or without NULLs.
  List<List<Object>> rows(List<Field> schema, int count) {
    List<List<Object>> rows = Stream.<List<Object>>generate(ArrayList::new).limit(count).toList();
    for (Field column : schema) {
      int nullsInTen = random.nextInt(3) * 2;
      int style = random.nextInt(3);
      List<Object> pool =
          Stream.generate(() -> value(column.type(), nullsInTen))
              .limit(style == 0 ? count : 9)
              .toList();
      for (int row = 0; row < count; row++) {
        rows.get(row).add(pool.get(style == 0 ? row : style == 1 ? random.nextInt(9) : row / 4500));
      }
    }
    return rows;
  }

  private Object value(DataType type, int nullsInTen) {
    if (random.nextInt(10) < nullsInTen) {
      return null;
    }
    return switch (type) {
      case ArrayType array ->
          Stream.generate(() -> value(array.element(), nullsInTen))
              .limit(random.nextInt(4))
              .toList();
      case MapType map -> {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int i = random.nextInt(4); i > 0; i--) {
          entries.put(value(map.key(), 0), value(map.value(), nullsInTen));
        }
        yield entries;
      }
      case StructType struct -> struct.types().stream().map(t -> value(t, nullsInTen)).toList();
      case UnionType union -> {
        int tag = random.nextInt(2);
        List<Object> fields = Arrays.asList((long) tag, null, null);
        fields.set(tag + 1, value(union.alternatives().get(tag), nullsInTen));
        yield fields;
      }
      case DecimalType decimal -> {
        BigInteger bound = BigInteger.TEN.pow(1 + random.nextInt(decimal.precision()));
        BigDecimal size = new BigDecimal(new BigInteger(130, random).mod(bound), decimal.scale());
        yield random.nextBoolean() ? size : size.negate();
      }
      case CharType _, VarcharType _ -> "é😀".substring(random.nextInt(2)) + random.nextInt(99);
      case Primitive primitive -> primitive(primitive);
    };
  }

  private Object primitive(Primitive type) {
    long word = random.nextLong() >> random.nextInt(Long.SIZE);
    return switch (type) {
      case BOOLEAN -> word > 0;
      case TINYINT -> (long) (byte) word;
      case SMALLINT -> (long) (short) word;
      case INT -> (long) (int) word;
      case BIGINT -> word;
      case FLOAT -> word == 0 ? Double.NaN : (double) (word / 7f);
      case DOUBLE -> word == 0 ? Double.NEGATIVE_INFINITY : word / 7.0;
      case STRING -> word == 0 ? "" : "é\n" + word;
      case BINARY -> new Binary(BigInteger.valueOf(word).toByteArray());
      case DATE -> LocalDate.ofEpochDay(random.nextLong(FIRST_DAY, LAST_DAY));
      case TIMESTAMP ->
          ((LocalDate) primitive(Primitive.DATE))
              .atStartOfDay()
              .plusNanos(random.nextLong(Duration.ofDays(1).toNanos()));
      case TIMESTAMP_LOCAL_ZONE ->
          ((LocalDateTime) primitive(Primitive.TIMESTAMP))
              .truncatedTo(ChronoUnit.MICROS)
              .toInstant(ZoneOffset.UTC);
      case VOID, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
          throw new IllegalArgumentException("Files hold no " + type);
    };
  }
}
