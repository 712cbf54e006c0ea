package dev.skep.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.plan.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WindowTest extends EngineTestBase {
  private static final List<DataType> TYPES = List.of(Primitive.INT, Primitive.INT, Primitive.INT);
  private static final List<Expression.Column> COLUMNS = columns(TYPES);

  @Test
  void aggregatesOverFramesAgreeWithARescanForEachRow() {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      List<List<Object>> rows =
          RandomRows.rows(random, TYPES, random.nextInt(1200), 2 + random.nextInt(60));
      List<SortKey> partitionBy =
          seed % 3 == 0 ? List.of(new SortKey(COLUMNS.get(0), false, true)) : List.of();
      SortKey orderBy = new SortKey(COLUMNS.get(1), random.nextBoolean(), random.nextBoolean());
      WindowCall.Frame frame = new WindowCall.Frame(seed % 2 == 0, offset(random), offset(random));
      boolean distinct = seed % 5 == 0;
      WindowCall call =
          new WindowCall("sum", List.of(COLUMNS.get(2)), distinct, false, frame, Primitive.BIGINT);
      List<List<Object>> sorted =
          rows.stream().sorted(SortTest.order(concat(partitionBy, List.of(orderBy)))).toList();
      List<List<Object>> expected = new ArrayList<>();
      for (List<Object> row : sorted) {
        int current = expected.size();
        Stream<Long> values =
            IntStream.range(0, sorted.size())
                .filter(
                    i -> partitionBy.isEmpty() || Objects.equals(sorted.get(i).get(0), row.get(0)))
                .filter(
                    i ->
                        (frame.range() && row.get(1) == null && sorted.get(i).get(1) == null)
                            || contains(
                                frame,
                                frame.range()
                                    ? distance(orderBy, row, sorted.get(i))
                                    : i - current))
                .mapToObj(i -> (Long) sorted.get(i).get(2))
                .filter(Objects::nonNull);
        Long sum = (distinct ? values.distinct() : values).reduce(Long::sum).orElse(null);
        expected.add(concat(row, Collections.singletonList(sum)));
      }
      assertThat(
              run(
                  new PhysicalPlan.Window(
                      MemoryFormat.scan(TYPES, rows),
                      partitionBy,
                      List.of(orderBy),
                      List.of(call))))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
  }

  private static Long offset(Random random) {
    return random.nextInt(3) == 0 ? null : random.nextLong(-70, 70) / (1 + random.nextInt(20));
  }

  private static boolean contains(WindowCall.Frame frame, long distance) {
    return (frame.start() == null || distance >= frame.start())
        && (frame.end() == null || distance <= frame.end());
  }

  /// NULLs are infinitely far from all values.
  private static long distance(SortKey key, List<Object> from, List<Object> to) {
    if (from.get(1) instanceof Long a && to.get(1) instanceof Long b) {
      return key.descending() ? a - b : b - a;
    }
    return Integer.signum(SortTest.order(List.of(key)).compare(to, from)) * Long.MAX_VALUE;
  }
}
