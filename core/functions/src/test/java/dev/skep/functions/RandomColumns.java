package dev.skep.functions;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/// Seeded columns in every encoding, for checking fast loops against plain ones.
public final class RandomColumns {
  private final Random random;

  public RandomColumns(Random random) {
    this.random = random;
  }

  /// Some columns have NULLs and some none; some decimals are all small and some reach their type's
  /// edge.
  public Vector next(DataType type, int size) {
    boolean nullable = random.nextBoolean();
    int digits = 1 + random.nextInt(DecimalType.MAX_PRECISION);
    List<@Nullable Object> values = new ArrayList<>();
    for (int row = 0; row < size; row++) {
      values.add(nullable && random.nextInt(4) == 0 ? null : value(type, digits));
    }
    FlatVector flat = Values.toVector(type, values);
    return switch (random.nextInt(5)) {
      case 0 -> Values.toConstant(type, values.getFirst(), size);
      case 1, 2 -> new DictionaryVector(size, random.ints(size, 0, size).toArray(), flat);
      default -> flat;
    };
  }

  private Object value(DataType type, int digits) {
    if (type instanceof DecimalType decimal) {
      BigInteger bound = BigInteger.TEN.pow(Math.min(digits, decimal.precision()));
      BigInteger magnitude =
          switch (random.nextInt(8)) {
            case 0 -> BigInteger.ZERO;
            case 1 -> bound.subtract(BigInteger.ONE);
            case 2 -> BigInteger.TWO.pow(63).mod(bound);
            default -> new BigInteger(130, random).mod(bound);
          };
      return new BigDecimal(random.nextBoolean() ? magnitude : magnitude.negate(), decimal.scale());
    }
    return switch ((Primitive) type) {
      case BIGINT -> random.nextLong() >> random.nextInt(64);
      case DOUBLE -> random.nextInt(-20, 20) / 4.0;
      case STRING ->
          "a shared start".substring(0, random.nextInt(3) * 5) + "é".repeat(random.nextInt(3));
      case TIMESTAMP ->
          LocalDateTime.of(
              1969, 12, 31, 0, 0, random.nextInt(2), random.nextInt(Math.min(digits, 3)));
      default -> throw new IllegalArgumentException("No random values of " + type);
    };
  }
}
