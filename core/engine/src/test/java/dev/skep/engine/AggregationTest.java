package dev.skep.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.engine.plan.PhysicalPlan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AggregationTest extends EngineTestBase {
  @Test
  void groupsAgreeWithAMap() {
    for (int seed = 0; seed < 80; seed++) {
      Random random = new Random(seed);
      check(
          random,
          RandomRows.types(random, seed % 4),
          random.nextInt(3000),
          1 + random.nextInt(100));
    }
  }

  @Test
  void largeTablesMergeByPartition() {
    check(new Random(1), List.of(Primitive.STRING, Primitive.INT), 200_000, 2000, 16);
  }

  private void check(Random random, List<DataType> keyTypes, int count, int variety) {
    check(random, keyTypes, count, variety, 3);
  }

  private void check(Random random, List<DataType> keyTypes, int count, int variety, int threads) {
    List<DataType> types = concat(keyTypes, List.of(Primitive.INT));
    List<List<Object>> rows = RandomRows.rows(random, types, count, variety);
    List<Expression> value = List.of(columns(types).getLast());
    PhysicalPlan plan =
        new PhysicalPlan.Aggregate(
            MemoryFormat.scan(types, rows),
            columns(keyTypes),
            List.of(
                new AggregateCall("count", List.of(), false, Primitive.BIGINT),
                new AggregateCall("max", value, false, Primitive.INT),
                new AggregateCall("count", value, true, Primitive.BIGINT)));
    Map<List<Object>, List<Long>> groups = new HashMap<>();
    if (keyTypes.isEmpty()) {
      groups.put(List.of(), new ArrayList<>());
    }
    for (List<Object> row : rows) {
      groups
          .computeIfAbsent(row.subList(0, keyTypes.size()), _ -> new ArrayList<>())
          .add((Long) row.getLast());
    }
    List<List<Object>> expected = new ArrayList<>();
    groups.forEach(
        (key, values) -> {
          TreeSet<Long> distinct =
              values.stream()
                  .filter(Objects::nonNull)
                  .collect(Collectors.toCollection(TreeSet::new));
          Long max = distinct.isEmpty() ? null : distinct.last();
          expected.add(
              concat(key, Arrays.asList((long) values.size(), max, (long) distinct.size())));
        });
    try (Engine wide = engine(threads, budget)) {
      assertThat(multiset(run(wide, plan)).equals(multiset(expected)))
          .as("keys %s", keyTypes)
          .isTrue();
    }
  }
}
