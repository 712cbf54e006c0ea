package dev.skep.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite.Argument;
import dev.skep.functions.RandomColumns;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class BasicAggregatesTest {
  private static final int SIZE = 20;
  private static final int GROUPS = 6;
  private static final List<DecimalType> DECIMALS =
      List.of(new DecimalType(10, 2), new DecimalType(18, 0), new DecimalType(30, 4));

  private final Random random = new Random(3);
  private final RandomColumns columns = new RandomColumns(random);

  @Test
  void sumsAndAveragesAreExact() {
    for (DecimalType type : DECIMALS) {
      check("sum", type, values -> values.isEmpty() ? null : sum(values));
      check(
          "avg",
          type,
          values ->
              values.isEmpty()
                  ? null
                  : sum(values)
                      .divide(
                          new BigDecimal(values.size()), type.scale() + 4, RoundingMode.HALF_UP));
    }
    check("sum", Primitive.BIGINT, values -> values.isEmpty() ? null : sum(values).longValue());
    check("sum", Primitive.DOUBLE, values -> values.isEmpty() ? null : sum(values).doubleValue());
    for (DataType type : List.of(Primitive.BIGINT, Primitive.DOUBLE)) {
      check(
          "avg",
          type,
          values -> values.isEmpty() ? null : sum(values).doubleValue() / values.size());
    }
  }

  @Test
  @SuppressWarnings("unchecked")
  void countsAndExtremesSkipNulls() {
    Comparator<Object> order = (a, b) -> ((Comparable<Object>) a).compareTo(b);
    for (DataType type :
        List.of(
            Primitive.BIGINT,
            Primitive.DOUBLE,
            Primitive.STRING,
            Primitive.TIMESTAMP,
            DECIMALS.getLast())) {
      check("count", type, values -> (long) values.size());
      check("min", type, values -> values.stream().min(order).orElse(null));
      check("max", type, values -> values.stream().max(order).orElse(null));
      check("$any", type, values -> values.isEmpty() ? null : values.getFirst());
    }
  }

  @Test
  void aDecimalSumThatOverflowsIsNull() {
    BigDecimal largest = new BigDecimal("9".repeat(38));
    for (int terms = 2; terms < 9; terms++) {
      Accumulator sum =
          Aggregation.bind("sum", List.of(Argument.variable(new DecimalType(38, 0))))
              .accumulator()
              .get();
      sum.ensureGroups(1);
      sum.addToFirst(
          terms, new Vector[] {Values.toConstant(new DecimalType(38, 0), largest, terms)});
      assertThat(sum.result(new int[1], 1).isNull(0)).isTrue();
    }
  }

  @Test
  void aMaximumThatKeepsRisingDoesNotKeepGrowing() {
    Accumulator max = ChosenValue.extreme(Primitive.STRING, true);
    max.ensureGroups(1);
    String padding = "x".repeat(1000);
    for (int i = 10_000; i < 20_000; i++) {
      max.addToFirst(1, new Vector[] {Values.toConstant(Primitive.STRING, i + padding, 1)});
    }
    assertThat(max.result(new int[1], 1).getString(0)).isEqualTo(19_999 + padding);
    assertThat(max.retainedBytes()).isLessThan(3 << 20);
  }

  private void check(String name, DataType type, Function<List<Object>, @Nullable Object> oracle) {
    BoundAggregate bound = Aggregation.bind(name, List.of(Argument.variable(type)));
    int[] all = Rows.range(0, GROUPS);
    for (int trial = 0; trial < 40; trial++) {
      List<List<Object>> seen =
          IntStream.range(0, GROUPS).<List<Object>>mapToObj(_ -> new ArrayList<>()).toList();
      Accumulator total = bound.accumulator().get();
      total.ensureGroups(GROUPS);
      for (int part = 0; part < 3; part++) {
        Accumulator partial = bound.accumulator().get();
        addBatch(partial, 1, type, seen);
        addBatch(partial, GROUPS - 1, type, seen);
        addBatch(partial, 1, type, seen);
        partial.ensureGroups(GROUPS);
        total.merge(all, GROUPS, partial.state(all, GROUPS));
      }
      Vector results = total.result(all, GROUPS);
      for (int group : all) {
        assertThat(Values.get(bound.result(), results, group))
            .as("%s(%s)", name, type)
            .isEqualTo(oracle.apply(seen.get(group)));
      }
    }
  }

  private void addBatch(
      Accumulator accumulator, int groupCount, DataType type, List<List<Object>> seen) {
    Vector[] arguments = {columns.next(type, SIZE)};
    int[] groups = random.ints(SIZE, 0, groupCount).toArray();
    accumulator.ensureGroups(groupCount);
    if (groupCount == 1) {
      accumulator.addToFirst(SIZE, arguments);
    } else {
      accumulator.add(groups, SIZE, arguments);
    }
    for (int row = 0; row < SIZE; row++) {
      Optional.ofNullable(Values.get(type, arguments[0], row))
          .ifPresent(seen.get(groups[row])::add);
    }
  }

  private static BigDecimal sum(List<Object> values) {
    return values.stream()
        .map(value -> new BigDecimal(value.toString()))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
