package dev.skep.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.SortKey;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SortTest extends EngineTestBase {
  @Test
  void sortsAndTopRowsAreStableAndAgreeWithAComparator() {
    for (int seed = 0; seed < 120; seed++) {
      Random random = new Random(seed);
      List<DataType> types = RandomRows.types(random, 4);
      int count = seed < 3 ? 150_000 : random.nextInt(seed % 4 == 0 ? 10_000 : 300);
      List<List<Object>> rows = RandomRows.rows(random, types, count, 1 + random.nextInt(500));
      List<SortKey> keys =
          columns(types.subList(0, 1 + seed % 3)).stream()
              .map(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
              .toList();
      long limit = seed < 3 || random.nextBoolean() ? Long.MAX_VALUE : random.nextInt(200);
      assertThat(run(new PhysicalPlan.Sort(MemoryFormat.scan(types, rows), keys, limit)))
          .as("seed %d", seed)
          .isEqualTo(rows.stream().sorted(order(keys)).limit(limit).toList());
    }
  }

  static Comparator<List<Object>> order(List<SortKey> keys) {
    Comparator<List<Object>> order = (_, _) -> 0;
    for (SortKey key : keys) {
      Comparator<Object> ascending = RandomRows::compare;
      Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
      order =
          order.thenComparing(
              row -> row.get(key.column().id()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }
}
