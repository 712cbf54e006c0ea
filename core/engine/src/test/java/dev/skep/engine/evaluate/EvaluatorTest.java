package dev.skep.engine.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.RandomRows;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.And;
import dev.skep.engine.expression.Expression.Call;
import dev.skep.engine.expression.Expression.Case;
import dev.skep.engine.expression.Expression.Coalesce;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.In;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.Or;
import dev.skep.engine.expression.Expression.When;
import dev.skep.engine.expression.Expressions;
import dev.skep.functions.FunctionContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvaluatorTest {
  private static final List<DataType> TYPES = List.of(Primitive.INT, Primitive.INT);

  @Test
  void agreesWithAnInterpreterOfSingleRows() {
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      Expression predicate = predicate(random, 3);
      Evaluator evaluator = Evaluator.of(predicate, FunctionContext.defaults());
      List<List<Object>> rows = RandomRows.rows(random, TYPES, 1 + random.nextInt(30), 5);
      Batch batch = RandomRows.batch(random, TYPES, rows);
      Vector values = evaluator.evaluate(batch);
      int[] selected = new int[rows.size()];
      int count = evaluator.select(batch, selected);
      List<Object> expected = rows.stream().map(row -> interpret(predicate, row)).toList();
      assertThat(
              IntStream.range(0, rows.size())
                  .mapToObj(row -> Values.get(Primitive.BOOLEAN, values, row))
                  .toList())
          .as("%s", predicate)
          .isEqualTo(expected);
      assertThat(Arrays.copyOf(selected, count))
          .isEqualTo(
              IntStream.range(0, rows.size())
                  .filter(row -> Objects.equals(expected.get(row), true))
                  .toArray());
    }
  }

  @Test
  void aDictionaryEntryThatNoRowUsesCannotFail() {
    Evaluator refusingZero =
        batch -> {
          for (int row = 0; row < batch.size(); row++) {
            if (batch.column(0).getLong(row) == 0) {
              throw new SkepException(ErrorCode.INVALID_VALUE, "zero");
            }
          }
          return batch.column(0);
        };
    Vector column = new DictionaryVector(3, new int[] {1, 1, 1}, LongVector.of(0, 7));
    assertThat(
            new DictionaryEvaluator(0, refusingZero)
                .evaluate(new Batch(3, List.of(column)))
                .getLong(2))
        .isEqualTo(7);
  }

  private static Expression predicate(Random random, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(4)) {
      case 0 ->
          new Call("<", List.of(number(random, depth), number(random, depth)), Primitive.BOOLEAN);
      case 1 -> new And(List.of(predicate(random, depth - 1), predicate(random, depth - 1)));
      case 2 -> new Or(List.of(predicate(random, depth - 1), predicate(random, depth - 1)));
      default -> new In(number(random, depth), List.of(literal(random), literal(random)));
    };
  }

  private static Expression number(Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 5)) {
      case 0 -> literal(random);
      case 1, 2 -> new Column(random.nextInt(2), Primitive.INT);
      case 3 ->
          new Coalesce(List.of(number(random, depth - 1), number(random, 0), number(random, 0)));
      default ->
          new Case(
              Stream.generate(
                      () -> new When(predicate(random, depth - 1), number(random, depth - 1)))
                  .limit(2)
                  .toList(),
              number(random, depth - 1));
    };
  }

  private static Literal literal(Random random) {
    return new Literal(Primitive.INT, random.nextInt(6) == 0 ? null : random.nextLong(-3, 5));
  }

  private static Object interpret(Expression expression, List<Object> row) {
    List<Object> inputs = new ArrayList<>();
    Expressions.children(expression).forEach(child -> inputs.add(interpret(child, row)));
    return switch (expression) {
      case Column column -> row.get(column.id());
      case Literal literal -> literal.value();
      case And _ -> threeValued(inputs, false);
      case Or _ -> threeValued(inputs, true);
      case Coalesce _ -> inputs.stream().filter(Objects::nonNull).findFirst().orElse(null);
      case Case _ ->
          inputs.get(
              Objects.equals(inputs.get(0), true)
                  ? 1
                  : Objects.equals(inputs.get(2), true) ? 3 : 4);
      case In in ->
          threeValued(
              in.candidates().stream()
                  .<Object>map(
                      each ->
                          (each.value() == null || inputs.contains(null))
                              ? null
                              : inputs.contains(each.value()))
                  .toList(),
              true);
      default ->
          inputs.contains(null) ? null : (Object) ((Long) inputs.get(0) < (Long) inputs.get(1));
    };
  }

  private static Object threeValued(List<Object> terms, boolean decisive) {
    if (terms.contains(decisive)) {
      return decisive;
    }
    return terms.contains(null) ? null : !decisive;
  }
}
