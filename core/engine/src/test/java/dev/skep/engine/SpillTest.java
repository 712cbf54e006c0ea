package dev.skep.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.engine.plan.HashJoinKind;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.plan.WindowCall;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/// Each plan must give the same rows in a budget that makes it spill as in a large one.
class SpillTest extends EngineTestBase {
  @Test
  void sortsAndWindowsKeepTheirOrder() {
    for (int seed = 0; seed < 9; seed++) {
      Random random = new Random(seed);
      List<DataType> types = concat(RandomRows.types(random, 2), List.of(Primitive.INT));
      List<SortKey> keys =
          columns(types).stream()
              .map(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
              .toList();
      boolean isWindow = seed % 3 == 0;
      PhysicalPlan input = scan(random, types, 20_000, isWindow || random.nextBoolean() ? 3000 : 2);
      WindowCall sum =
          new WindowCall(
              "sum",
              List.of(keys.getLast().column()),
              false,
              false,
              new WindowCall.Frame(false, -3L, 2L),
              Primitive.BIGINT);
      PhysicalPlan plan =
          isWindow
              ? new PhysicalPlan.Window(input, keys.subList(1, 3), keys.subList(0, 1), List.of(sum))
              : new PhysicalPlan.Sort(input, keys.subList(0, 1 + seed % 2), Long.MAX_VALUE);

      assertThat(spilling(plan).equals(run(plan))).as("seed %d", seed).isTrue();
    }
  }

  @Test
  void windowsWorkOnPiecesOfPartitionsThatDoNotFit() {
    List<DataType> types = List.of(Primitive.INT, Primitive.INT, Primitive.INT);
    List<Expression> value = List.of(columns(types).getLast());
    Expression seven = new Expression.Literal(Primitive.INT, 7L);
    List<WindowCall> calls = new ArrayList<>();
    WindowCall.Frame running = new WindowCall.Frame(true, null, 0L);
    for (String function :
        List.of("row_number", "rank", "dense_rank", "percent_rank", "cume_dist")) {
      calls.add(
          new WindowCall(
              function,
              List.of(),
              false,
              false,
              running,
              function.matches("percent.*|cume.*") ? Primitive.DOUBLE : Primitive.INT));
    }
    calls.add(new WindowCall("ntile", List.of(seven), false, false, running, Primitive.INT));
    calls.add(
        new WindowCall("lag", concat(value, List.of(seven)), false, false, running, Primitive.INT));
    calls.add(new WindowCall("lead", value, false, false, running, Primitive.INT));
    calls.add(
        new WindowCall(
            "last_value",
            value,
            false,
            true,
            new WindowCall.Frame(false, -900L, 2L),
            Primitive.INT));
    for (int ends = 0; ends < 8; ends++) {
      WindowCall.Frame frame =
          new WindowCall.Frame(ends < 4, ends % 2 == 0 ? null : 0L, ends % 4 < 2 ? null : 0L);
      calls.add(new WindowCall("sum", value, false, false, frame, Primitive.BIGINT));
    }
    calls.add(new WindowCall("avg", value, false, false, running, Primitive.DOUBLE));
    for (int seed = 0; seed < 4; seed++) {
      Random random = new Random(seed);
      List<List<Object>> rows = RandomRows.rows(random, types, 15_000, seed < 2 ? 5 : 3000);
      rows.stream().filter(_ -> random.nextInt(4) > 0).forEach(row -> row.set(0, 1L));
      List<SortKey> keys =
          columns(types).stream()
              .map(column -> new SortKey(column, random.nextBoolean(), false))
              .toList();
      PhysicalPlan plan =
          new PhysicalPlan.Window(
              MemoryFormat.scan(types, rows), keys.subList(0, seed % 2), keys.subList(1, 2), calls);

      assertThat(spilling(plan).equals(run(plan))).as("seed %d", seed).isTrue();
    }
  }

  @Test
  void groupsMergeInAsManyRoundsAsTheyNeed() {
    for (int seed = 0; seed < 4; seed++) {
      Random random = new Random(seed);
      List<DataType> types =
          concat(RandomRows.types(random, 1), List.of(Primitive.INT, Primitive.STRING));
      List<Expression> value = List.of(columns(types).getLast());
      PhysicalPlan plan =
          new PhysicalPlan.Aggregate(
              scan(random, types, seed == 0 ? 120_000 : 20_000, 2000),
              columns(types).subList(0, 2),
              List.of(
                  new AggregateCall("max", value, false, Primitive.STRING),
                  new AggregateCall("count", value, true, Primitive.BIGINT)));

      assertThat(multiset(spilling(plan)).equals(multiset(run(plan)))).as("seed %d", seed).isTrue();
    }
  }

  @Test
  void everyKindOfJoinCopesWithAFrequentKey() {
    for (HashJoinKind kind : EnumSet.complementOf(EnumSet.of(HashJoinKind.SINGLE))) {
      for (int seed = 0; seed < 2; seed++) {
        Random random = new Random(kind.name().hashCode() + seed);
        List<DataType> types = List.of(seed == 0 ? Primitive.INT : Primitive.STRING, Primitive.INT);
        List<List<Object>> build = RandomRows.rows(random, types, 4000, 3000);
        List<List<Object>> probe = RandomRows.rows(random, types, 3000, 3000);
        Object frequent = seed == 0 ? (Object) 5L : "five";
        for (long i = 0; i < 12_000; i++) {
          build.add(List.of(frequent, 12_000 - i));
        }
        probe.addAll(List.of(List.of(frequent, 11_990L), List.of(frequent, 20_000L)));
        List<Expression.Column> all =
            columns(concat(concat(types, types), List.of(Primitive.BOOLEAN)));
        PhysicalPlan.JoinFilter[] filters =
            kind.yieldsUnmatchedProbeRows()
                ? new PhysicalPlan.JoinFilter[0]
                : new PhysicalPlan.JoinFilter[] {new PhysicalPlan.JoinFilter(1, 0)};
        PhysicalPlan plan =
            new PhysicalPlan.HashJoin(
                kind,
                MemoryFormat.scan(types, probe, filters),
                MemoryFormat.scan(types, build),
                List.of(new PhysicalPlan.JoinKey(0, 0, false)),
                seed == 0 ? test("<", all.get(1), all.get(3)) : Expression.TRUE,
                List.of(filters),
                JoinTest.outputs(kind, all));

        assertThat(multiset(spilling(plan)).equals(multiset(run(plan))))
            .as("%s %d", kind, seed)
            .isTrue();
      }
    }
  }

  @Test
  void sharedRowsAndLimitsAreReadBackInOrder() {
    PhysicalPlan shared =
        new PhysicalPlan.Shared(1, scan(new Random(1), RandomRows.TYPES, 10_000, 500));
    PhysicalPlan plan =
        new PhysicalPlan.Limit(new PhysicalPlan.UnionAll(List.of(shared, shared)), 7, 15_000);

    assertThat(spilling(plan).equals(run(plan))).isTrue();
  }

  private static PhysicalPlan scan(Random random, List<DataType> types, int count, int variety) {
    return MemoryFormat.scan(types, RandomRows.rows(random, types, count, variety));
  }

  private List<List<Object>> spilling(PhysicalPlan plan) {
    long before = disk.writtenBytes();
    List<List<Object>> rows = run(smallEngine, plan);
    assertThat(disk.writtenBytes()).as("bytes spilled").isGreaterThan(before);
    return rows;
  }
}
