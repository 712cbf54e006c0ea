package dev.skep.engine.evaluate;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Call;
import dev.skep.engine.expression.Expression.Case;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.When;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.hash.KeyIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A long CASE that maps constants to constants, as in `CASE code WHEN 1 THEN 'a' …`, by hashing.
final class CaseLookup {
  private static final int FEWEST_ARMS = 16;

  private CaseLookup() {}

  /// The value that every arm compares with a constant, if the CASE is of that kind.
  static @Nullable Expression subject(Case choice) {
    if (choice.arms().size() < FEWEST_ARMS) {
      return null;
    }
    Expression subject = null;
    for (When arm : choice.arms()) {
      if (!(arm.result() instanceof Literal
          && arm.condition() instanceof Call call
          && call.function().equals("=")
          && call.arguments().getLast() instanceof Literal(DataType type, Object key)
          && key != null
          && !type.isNested()
          && type.equals(call.arguments().getFirst().type())
          && (subject == null || subject.equals(call.arguments().getFirst())))) {
        return null;
      }
      subject = call.arguments().getFirst();
    }
    return subject != null && Expressions.isDeterministic(subject) ? subject : null;
  }

  /// @param value evaluates the [#subject]
  static Evaluator of(Case choice, Evaluator value, Evaluator otherwise) {
    List<Literal> keys =
        choice.arms().stream()
            .map(arm -> (Literal) ((Call) arm.condition()).arguments().getLast())
            .toList();
    DataType type = keys.getFirst().type();
    KeyIndex index = new KeyIndex(List.of(type));
    int[] ids =
        index.add(
            new Batch(
                keys.size(),
                List.of(Values.toVector(type, keys.stream().map(Literal::value).toList()))));
    // Of arms with the same key, the first counts.
    List<@Nullable Object> results = new ArrayList<>();
    for (int arm = 0; arm < keys.size(); arm++) {
      if (ids[arm] == results.size()) {
        results.add(((Literal) choice.arms().get(arm).result()).value());
      }
    }
    FlatVector dictionary = Values.toVector(choice.type(), results);
    KeyIndex.Finder finder = index.newFinder();
    Function<Batch, int[]> find =
        batch -> finder.find(new Batch(batch.size(), List.of(value.evaluate(batch))));
    Evaluator isListed =
        batch -> {
          int[] found = find.apply(batch);
          long[] listed = new long[batch.size()];
          Arrays.setAll(listed, row -> found[row] == KeyIndex.ABSENT ? 0 : 1);
          return new LongVector(batch.size(), listed, null);
        };
    Evaluator result = batch -> new DictionaryVector(batch.size(), find.apply(batch), dictionary);
    return new CaseEvaluator(choice.type(), List.of(isListed, result, otherwise));
  }
}
