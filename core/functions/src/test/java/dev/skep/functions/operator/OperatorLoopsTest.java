package dev.skep.functions.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.CallSite.Argument;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.FunctionRegistry;
import dev.skep.functions.RandomColumns;
import dev.skep.functions.kernel.Kernel;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class OperatorLoopsTest {
  private static final int SIZE = 12;

  private final Random random = new Random(2);
  private final RandomColumns columns = new RandomColumns(random);

  @Test
  void decimalArithmeticAgreesWithBigDecimal() {
    for (int trial = 0; trial < 4000; trial++) {
      DecimalType left = decimalType();
      DecimalType right = decimalType();
      Operation operation = Operation.values()[random.nextInt(Operation.values().length)];
      BoundScalar bound = operation.bind(site("operation", left, right));
      DecimalType result = (DecimalType) bound.result();
      Vector[] arguments = {columns.next(left, SIZE), columns.next(right, SIZE)};
      Vector actual = bound.kernel().get().apply(arguments, SIZE);
      for (int row = 0; row < SIZE; row++) {
        BigDecimal a = (BigDecimal) Values.get(left, arguments[0], row);
        BigDecimal b = (BigDecimal) Values.get(right, arguments[1], row);
        assertThat(Values.get(result, actual, row))
            .as("%s of %s and %s as %s", operation, a, b, result)
            .isEqualTo(a == null || b == null ? null : expected(operation, a, b, result));
      }
    }
  }

  @Test
  void comparisonsAgreeWithTheOrderOfValues() {
    Map<String, IntPredicate> comparisons =
        Map.of(
            "=",
            c -> c == 0,
            "<>",
            c -> c != 0,
            "<",
            c -> c < 0,
            "<=",
            c -> c <= 0,
            ">",
            c -> c > 0,
            ">=",
            c -> c >= 0,
            "<=>",
            c -> c == 0);
    for (DataType type :
        List.of(
            Primitive.BIGINT,
            Primitive.DOUBLE,
            Primitive.STRING,
            Primitive.TIMESTAMP,
            new DecimalType(30, 2))) {
      for (int trial = 0; trial < 30; trial++) {
        Vector[] arguments = {columns.next(type, SIZE), columns.next(type, SIZE)};
        comparisons.forEach((name, holds) -> checkComparison(name, holds, type, arguments));
      }
    }
  }

  private static void checkComparison(
      String name, IntPredicate holds, DataType type, Vector[] arguments) {
    BoundScalar bound = FunctionRegistry.builtIn().bindScalar(site(name, type, type));
    Kernel kernel = bound.kernel().get();
    Vector actual = kernel.apply(arguments, SIZE);
    List<Integer> passing = new ArrayList<>();
    for (int row = 0; row < SIZE; row++) {
      boolean unknown = bound.strict() && (arguments[0].isNull(row) || arguments[1].isNull(row));
      boolean expected =
          holds.test(
              ValueOrder.of(type).nullsFirst().compare(arguments[0], row, arguments[1], row));
      assertThat(Values.get(Primitive.BOOLEAN, actual, row))
          .as("%s %s", type, name)
          .isEqualTo(unknown ? null : expected);
      if (!unknown && expected) {
        passing.add(row);
      }
    }
    int[] rows = new int[SIZE];
    int count = kernel.select(arguments, SIZE, rows);
    assertThat(Arrays.stream(rows, 0, count).boxed().toList()).isEqualTo(passing);
  }

  private static @Nullable BigDecimal expected(
      Operation operation, BigDecimal a, BigDecimal b, DecimalType type) {
    if (b.signum() == 0 && operation.compareTo(Operation.DIVIDE) >= 0) {
      return null;
    }
    BigDecimal exact =
        switch (operation) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case DIVIDE -> a.divide(b, type.scale(), RoundingMode.HALF_UP);
          case REMAINDER -> a.remainder(b);
          case MODULO -> a.remainder(b).add(b).remainder(b);
        };
    BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.precision() > type.precision() ? null : rounded;
  }

  private DecimalType decimalType() {
    int precision = 1 + random.nextInt(random.nextBoolean() ? 12 : 38);
    return new DecimalType(precision, random.nextInt(precision + 1));
  }

  private static CallSite site(String name, DataType left, DataType right) {
    return new CallSite(
        name,
        List.of(Argument.variable(left), Argument.variable(right)),
        FunctionContext.defaults());
  }
}
