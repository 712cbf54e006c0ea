package dev.skep.engine.evaluate;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;
import java.util.Collections;

/// Computes an expression of one column for that column's dictionary instead of its rows.
public final class DictionaryEvaluator implements Evaluator {
  private final int column;
  private final Evaluator expression;
  private final DictionaryMemo<FlatVector> results = new DictionaryMemo<>(this::evaluateOn);
  private final DictionaryMemo<byte[]> verdicts = new DictionaryMemo<>(this::testEach);

  public DictionaryEvaluator(int column, Evaluator expression) {
    this.column = column;
    this.expression = expression;
  }

  @Override
  public Vector evaluate(Batch batch) {
    return switch (batch.column(column)) {
      case ConstantVector(int size, FlatVector base) ->
          new ConstantVector(size, evaluateOn(new ConstantVector(1, base)));
      case DictionaryVector encoded when results.of(encoded) instanceof FlatVector known ->
          new DictionaryVector(encoded.size(), encoded.ids(), known);
      case DictionaryVector _, FlatVector _ -> expression.evaluate(batch);
    };
  }

  @Override
  public int select(Batch batch, int[] rows) {
    return switch (batch.column(column)) {
      case ConstantVector _ -> Kernel.selectTrue(evaluate(batch), rows);
      case DictionaryVector encoded when verdicts.of(encoded) instanceof byte[] passes ->
          select(encoded.ids(), encoded.size(), passes, rows);
      case DictionaryVector _, FlatVector _ -> expression.select(batch, rows);
    };
  }

  private static int select(int[] ids, int size, byte[] passes, int[] rows) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      rows[count] = row;
      count += passes[ids[row]];
    }
    return count;
  }

  private FlatVector evaluateOn(Vector values) {
    return expression.evaluate(batchOf(values)).flatten();
  }

  private byte[] testEach(Vector entries) {
    int[] passed = new int[entries.size()];
    int count = expression.select(batchOf(entries), passed);
    byte[] passes = new byte[entries.size()];
    for (int i = 0; i < count; i++) {
      passes[passed[i]] = 1;
    }
    return passes;
  }

  private Batch batchOf(Vector values) {
    return new Batch(values.size(), Collections.nCopies(column + 1, values));
  }
}
