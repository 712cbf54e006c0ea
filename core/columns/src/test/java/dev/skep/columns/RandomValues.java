package dev.skep.columns;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/// Seeded types, nested to some depth, and values of them with many repeats and NULLs.
public final class RandomValues {
  private static final List<DataType> LEAVES =
      List.of(
          Primitive.BOOLEAN,
          Primitive.BIGINT,
          Primitive.DOUBLE,
          Primitive.STRING,
          Primitive.DATE,
          Primitive.TIMESTAMP,
          new DecimalType(9, 2),
          new DecimalType(38, 2));

  private RandomValues() {}

  public static DataType type(Random random, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(5)) {
      case 1 -> new ArrayType(type(random, depth - 1));
      case 2 -> StructType.anonymous(List.of(type(random, depth - 1), type(random, depth - 1)));
      case 3 -> new MapType(Primitive.BOOLEAN, type(random, depth - 1));
      default -> LEAVES.get(random.nextInt(LEAVES.size()));
    };
  }

  public static List<Object> values(Random random, DataType type, int count) {
    return Stream.generate(() -> value(random, type)).limit(count).toList();
  }

  private static Object value(Random random, DataType type) {
    if (random.nextInt(6) == 0) {
      return null;
    }
    long n = random.nextLong(-4, 5);
    return switch (type) {
      case ArrayType array -> values(random, array.element(), random.nextInt(3));
      case MapType map -> {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int i = random.nextInt(4); i > 0; i--) {
          entries.put(
              random.nextBoolean(), random.nextBoolean() ? null : value(random, map.value()));
        }
        yield entries;
      }
      case StructType struct -> struct.types().stream().map(field -> value(random, field)).toList();
      case DecimalType decimal ->
          new BigDecimal(BigInteger.valueOf(n).shiftLeft(decimal.isWide() ? 62 : 0), 2);
      case Primitive.BOOLEAN -> n > 0;
      case Primitive.DOUBLE -> n == 4 ? Double.NaN : n / 2.0;
      case Primitive.STRING -> "aé\0".repeat((int) n + 4);
      case Primitive.DATE -> LocalDate.ofEpochDay(n * 100_000);
      case Primitive.TIMESTAMP -> LocalDateTime.of(1970, 1, 1, 0, 0).plusNanos(n * 400);
      default -> n << 60;
    };
  }
}
