package dev.skep.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.HashJoinKind;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.PhysicalPlan.JoinFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoinTest extends EngineTestBase {
  private static final List<HashJoinKind> FILTERABLE =
      List.of(
          HashJoinKind.INNER,
          HashJoinKind.PROBE_SEMI,
          HashJoinKind.BUILD_OUTER,
          HashJoinKind.BUILD_ANTI);

  @Test
  void everyKindAgreesWithNestedLoops() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      HashJoinKind kind = HashJoinKind.values()[seed % HashJoinKind.values().length];
      if (kind != HashJoinKind.SINGLE) {
        check(random, kind, seed);
      }
    }
  }

  @Test
  void aLongBuildSideKeepsItsFewStrings() {
    List<DataType> types = List.of(Primitive.INT, Primitive.STRING);
    List<List<Object>> build = RandomRows.rows(new Random(1), types, 70_000, 9);
    IntStream.range(0, build.size()).forEach(row -> build.get(row).set(0, (long) row));
    PhysicalPlan join =
        new PhysicalPlan.HashJoin(
            HashJoinKind.PROBE_OUTER,
            MemoryFormat.scan(types.subList(0, 1), numbers(70_001)),
            MemoryFormat.scan(types, build),
            List.of(new PhysicalPlan.JoinKey(0, 0, false)),
            Expression.TRUE,
            List.of(),
            columns(concat(types.subList(0, 1), types)).subList(1, 3));

    assertThat(run(join).equals(concat(build, List.of(Arrays.asList(null, null))))).isTrue();
  }

  @Test
  void aSingleJoinRefusesASecondMatch() {
    List<DataType> types = List.of(Primitive.INT);
    Function<List<List<Object>>, PhysicalPlan> join =
        build ->
            new PhysicalPlan.HashJoin(
                HashJoinKind.SINGLE,
                MemoryFormat.scan(types, numbers(2)),
                MemoryFormat.scan(types, build),
                List.of(new PhysicalPlan.JoinKey(0, 0, false)),
                Expression.TRUE,
                List.of(),
                columns(concat(types, types)));
    assertThat(run(join.apply(numbers(1))))
        .containsExactly(List.of(0L, 0L), Arrays.asList(1L, null));
    assertThatThrownBy(() -> run(join.apply(concat(numbers(1), numbers(1)))))
        .hasMessageContaining("more than one row");
  }

  private void check(Random random, HashJoinKind kind, int seed) {
    int keyCount = random.nextInt(3);
    List<DataType> types = concat(RandomRows.types(random, keyCount), List.of(Primitive.INT));
    int variety = 1 + random.nextInt(random.nextBoolean() ? 4 : 200);
    List<List<Object>> probe = RandomRows.rows(random, types, random.nextInt(400), variety);
    List<List<Object>> build =
        RandomRows.rows(random, types, random.nextInt(random.nextBoolean() ? 3 : 120), variety);
    boolean nullSafe = random.nextInt(4) == 0;
    boolean hasResidual = random.nextBoolean();
    JoinFilter[] filters =
        keyCount > 0 && !nullSafe && FILTERABLE.contains(kind)
            ? new JoinFilter[] {new JoinFilter(7, 0)}
            : new JoinFilter[0];
    int width = types.size();
    List<Expression.Column> all = columns(concat(concat(types, types), List.of(Primitive.BOOLEAN)));
    PhysicalPlan plan =
        new PhysicalPlan.HashJoin(
            kind,
            MemoryFormat.scan(types, probe, filters),
            MemoryFormat.scan(types, build),
            IntStream.range(0, keyCount)
                .mapToObj(i -> new PhysicalPlan.JoinKey(i, i, nullSafe))
                .toList(),
            hasResidual ? test("<", all.get(keyCount), all.get(width + keyCount)) : Expression.TRUE,
            List.of(filters),
            outputs(kind, all));
    BiPredicate<List<Object>, List<Object>> matches =
        (left, right) ->
            left.subList(0, keyCount).equals(right.subList(0, keyCount))
                && (nullSafe || !left.subList(0, keyCount).contains(null))
                && (!hasResidual
                    || (left.getLast() instanceof Long a
                        && right.getLast() instanceof Long b
                        && a < b));
    assertThat(run(plan))
        .as("seed %d, %s", seed, kind)
        .isEqualTo(nestedLoops(kind, probe, build, width, matches));
  }

  private static List<List<Object>> nestedLoops(
      HashJoinKind kind,
      List<List<Object>> probe,
      List<List<Object>> build,
      int width,
      BiPredicate<List<Object>, List<Object>> matches) {
    List<Object> nulls = Collections.nCopies(width, null);
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> left : probe) {
      List<List<Object>> partners =
          build.stream().filter(right -> matches.test(left, right)).toList();
      if (kind.yieldsPairs()) {
        partners.forEach(right -> rows.add(concat(left, right)));
      }
      if (kind == HashJoinKind.MARK) {
        rows.add(concat(left, List.of(!partners.isEmpty())));
      } else if (kind == (partners.isEmpty() ? HashJoinKind.PROBE_ANTI : HashJoinKind.PROBE_SEMI)) {
        rows.add(left);
      } else if (partners.isEmpty() && kind.padsProbeRows()) {
        rows.add(concat(left, nulls));
      }
    }
    for (List<Object> right : build) {
      boolean matched = probe.stream().anyMatch(left -> matches.test(left, right));
      if (kind.yieldsBuildRowsLast() && matched == (kind == HashJoinKind.BUILD_SEMI)) {
        rows.add(kind.yieldsPairs() ? concat(nulls, right) : right);
      }
    }
    return rows;
  }

  /// @param all the columns of two equally wide sides, then a mark
  static List<Expression.Column> outputs(HashJoinKind kind, List<Expression.Column> all) {
    int width = all.size() / 2;
    return switch (kind) {
      case PROBE_SEMI, PROBE_ANTI -> all.subList(0, width);
      case BUILD_SEMI, BUILD_ANTI -> all.subList(width, 2 * width);
      case MARK -> concat(all.subList(0, width), List.of(all.getLast()));
      default -> all.subList(0, 2 * width);
    };
  }
}
