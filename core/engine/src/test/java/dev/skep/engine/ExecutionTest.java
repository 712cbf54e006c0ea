package dev.skep.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.AggregateCall;
import dev.skep.engine.plan.HashJoinKind;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.SortKey;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ExecutionTest extends EngineTestBase {
  private static final List<DataType> TYPES = List.of(Primitive.BIGINT);
  private static final Expression.Column NUMBER = new Expression.Column(0, Primitive.BIGINT);

  @Test
  void unionsAndLimitsKeepTheOrderOfTheirInput() {
    PhysicalPlan shared = new PhysicalPlan.Shared(1, MemoryFormat.scan(TYPES, numbers(30_000)));
    PhysicalPlan union =
        new PhysicalPlan.UnionAll(List.of(shared, MemoryFormat.scan(TYPES, numbers(7)), shared));
    List<List<Object>> all = concat(concat(numbers(30_000), numbers(7)), numbers(30_000));
    assertThat(run(union)).isEqualTo(all);
    assertThat(run(new PhysicalPlan.Limit(union, 29_000, 9_000)))
        .isEqualTo(all.subList(29_000, 38_000));
    assertThat(run(new PhysicalPlan.Limit(union, 5, Long.MAX_VALUE))).hasSize(all.size() - 5);
    assertThat(run(new PhysicalPlan.Limit(union, 0, 0))).isEmpty();
  }

  @Test
  void aLimitStopsItsInput() {
    assertThat(run(new PhysicalPlan.Limit(endless(), 0, 10))).hasSize(10);
  }

  @Test
  void aQueryThatIsNotReadPausesAndLetsOthersRun() {
    PhysicalPlan plan = endless();
    try (Execution unread = engine.start(plan, CONTEXT)) {
      assertThat(unread.next()).isNotNull();
      assertThat(run(MemoryFormat.scan(TYPES, numbers(50_000)))).hasSize(50_000);
      assertThat(unread.metrics(plan).rows()).isLessThan(200L * Batch.MAX_ROWS);
    }
  }

  @Test
  void aBusyQueryLetsOthersRunAndCanBeCancelled() {
    AggregateCall count = new AggregateCall("count", List.of(), false, Primitive.BIGINT);
    try (Execution busy =
        engine.start(new PhysicalPlan.Aggregate(endless(), List.of(), List.of(count)), CONTEXT)) {
      assertThat(run(MemoryFormat.scan(TYPES, numbers(10)))).hasSize(10);
      busy.cancel();
      assertThatThrownBy(busy::next).hasMessageContaining("cancelled");
    }
  }

  @Test
  void aQueryThatOutgrowsMemoryAndDiskFailsAlone() {
    MemoryBudget small = new MemoryBudget(1 << 20);
    PhysicalPlan sort =
        new PhysicalPlan.Sort(
            endless(), List.of(new SortKey(NUMBER, false, false)), Long.MAX_VALUE);
    try (Engine limited = engine(2, small)) {
      assertThatThrownBy(() -> run(limited, sort))
          .hasMessageContaining("Not enough memory for sorting")
          .hasMessageContaining("skep.spill.size");
      assertThat(run(limited, MemoryFormat.scan(TYPES, numbers(10)))).hasSize(10);
    }
    assertThat(small.usedBytes()).isZero();
  }

  @Test
  void aScanFiltersAndPrunesLikeAPlainFilter() {
    List<DataType> types = List.of(Primitive.INT, Primitive.STRING, Primitive.INT);
    List<Expression.Column> columns = columns(types);
    List<String> comparisons = List.of("=", "<>", "<", "<=", ">", ">=");
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      List<List<Object>> rows =
          RandomRows.rows(random, types, random.nextInt(seed % 2 == 0 ? 12 : 900), 9);
      Expression bound = new Expression.Literal(Primitive.INT, random.nextLong(-8, 9));
      Expression predicate =
          Expressions.and(
              List.of(
                  test(comparisons.get(random.nextInt(6)), columns.get(0), bound),
                  test("isnotnull", columns.get(1)),
                  new Expression.Or(
                      List.of(
                          test("isnull", columns.get(2)),
                          test(comparisons.get(random.nextInt(6)), bound, columns.get(2))))));
      assertThat(run(MemoryFormat.scan(types, rows, predicate)))
          .as("seed %d", seed)
          .isEqualTo(run(new PhysicalPlan.Filter(MemoryFormat.scan(types, rows), predicate)));
    }
  }

  /// A cross product that would take hours.
  private static PhysicalPlan endless() {
    PhysicalPlan plan = MemoryFormat.scan(TYPES, numbers(100));
    for (int i = 0; i < 3; i++) {
      plan =
          new PhysicalPlan.HashJoin(
              HashJoinKind.INNER,
              plan,
              MemoryFormat.scan(TYPES, numbers(5000)),
              List.of(),
              Expression.TRUE,
              List.of(),
              List.of(NUMBER));
    }
    return plan;
  }
}
