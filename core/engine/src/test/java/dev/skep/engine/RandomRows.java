package dev.skep.engine;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Seeded rows with NULLs, repeats and extreme values, in vectors of every encoding.
public final class RandomRows {
  public static final List<DataType> TYPES =
      List.of(
          Primitive.BIGINT,
          Primitive.INT,
          Primitive.STRING,
          Primitive.DOUBLE,
          Primitive.TIMESTAMP,
          new DecimalType(38, 2),
          new ArrayType(Primitive.INT));

  private RandomRows() {}

  public static List<DataType> types(Random random, int count) {
    return Stream.generate(() -> TYPES.get(random.nextInt(TYPES.size()))).limit(count).toList();
  }

  /// @param variety about how many different values each column has
  public static List<List<Object>> rows(
      Random random, List<DataType> types, int count, int variety) {
    boolean hasNulls = random.nextBoolean();
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Object> row = new ArrayList<>();
      for (DataType type : types) {
        row.add(hasNulls && random.nextInt(8) == 0 ? null : value(type, random.nextInt(variety)));
      }
      rows.add(row);
    }
    return rows;
  }

  public static Batch batch(Random random, List<DataType> types, List<List<Object>> rows) {
    return Values.toBatch(types, rows).map(rows.size(), column -> encode(random, column));
  }

  public static List<List<Object>> toRows(List<DataType> types, Batch batch) {
    return IntStream.range(0, batch.size())
        .mapToObj(row -> Values.getRow(types, batch.columns(), row))
        .toList();
  }

  /// The order of a column's values, written without the engine's help. NULL is not expected.
  @SuppressWarnings("unchecked")
  public static int compare(Object left, Object right) {
    if (left instanceof List<?> a && right instanceof List<?> b) {
      return Arrays.compare(a.toArray(Long[]::new), b.toArray(Long[]::new));
    }
    return ((Comparable<Object>) left).compareTo(right);
  }

  private static Object value(DataType type, int n) {
    long signed = n % 2 == 0 ? n : -n;
    return switch (type) {
      case Primitive.BIGINT -> n % 50 == 49 ? signed * 0x9E3779B97F4A7C15L : signed * 1000;
      case Primitive.INT -> signed;
      case Primitive.STRING -> n == 0 ? "" : "é\0prefix--long".substring(0, n % 14) + n / 14;
      case Primitive.DOUBLE -> n == 3 ? Double.NaN : signed / 4.0;
      case Primitive.TIMESTAMP -> LocalDateTime.of(1970, 1, 1, 0, 0).plusNanos(signed * 250);
      case DecimalType _ ->
          new BigDecimal(BigInteger.valueOf(signed).shiftLeft(n % 5 == 4 ? 63 : 0), 2);
      default -> LongStream.range(0, n % 3).map(i -> signed / 3 + i).boxed().toList();
    };
  }

  private static Vector encode(Random random, Vector column) {
    int size = column.size();
    if (size == 1 && random.nextBoolean()) {
      return new ConstantVector(1, column.flatten());
    }
    int[] reversed = IntStream.range(0, size).map(row -> size - 1 - row).toArray();
    return random.nextBoolean()
        ? column
        : new DictionaryVector(size, reversed, column.flatten().select(reversed, size));
  }
}
