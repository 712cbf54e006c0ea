package dev.skep.engine.evaluate;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/// Computes an expression of one column for that column's dictionary instead of its rows, once as
/// many rows have come with that dictionary as it has entries. So it never does more than twice the
/// plain work.
public final class DictionaryEvaluator implements Evaluator {
  private final int column;
  private final Evaluator expression;
  private @Nullable FlatVector dictionary;
  private @Nullable FlatVector results;
  private long rowsUntilWorthwhile;

  public DictionaryEvaluator(int column, Evaluator expression) {
    this.column = column;
    this.expression = expression;
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector encoded = evaluateEncoded(batch);
    return encoded != null ? encoded : expression.evaluate(batch);
  }

  @Override
  public int select(Batch batch, int[] rows) {
    Vector encoded = evaluateEncoded(batch);
    return encoded != null ? Kernel.selectTrue(encoded, rows) : expression.select(batch, rows);
  }

  private @Nullable Vector evaluateEncoded(Batch batch) {
    return switch (batch.column(column)) {
      case FlatVector _ -> null;
      case ConstantVector(int size, FlatVector base) ->
          new ConstantVector(size, evaluateOn(new ConstantVector(1, base)));
      case DictionaryVector(int size, int[] ids, FlatVector base) -> {
        countUse(base, size);
        yield results == null ? null : new DictionaryVector(size, ids, results);
      }
    };
  }

  private void countUse(FlatVector base, int rows) {
    if (base != dictionary) {
      dictionary = base;
      results = null;
      rowsUntilWorthwhile = base.size();
    }
    rowsUntilWorthwhile -= rows;
    if (results == null && rowsUntilWorthwhile <= 0) {
      try {
        results = evaluateOn(base);
      } catch (SkepException _) {
        // The entry at fault may be one that no row uses. If a row does, it fails by itself.
        rowsUntilWorthwhile = Long.MAX_VALUE;
      }
    }
  }

  private FlatVector evaluateOn(Vector values) {
    return expression
        .evaluate(new Batch(values.size(), Collections.nCopies(column + 1, values)))
        .flatten();
  }
}
