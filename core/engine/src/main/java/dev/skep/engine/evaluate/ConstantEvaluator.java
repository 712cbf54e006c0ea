package dev.skep.engine.evaluate;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Computes a value once, and only when a row needs it, so that an error in a branch that no row
/// takes stays unseen.
final class ConstantEvaluator implements Evaluator {
  private final Evaluator expression;
  private @Nullable FlatVector value;

  ConstantEvaluator(Evaluator expression) {
    this.expression = expression;
  }

  @Override
  public Vector evaluate(Batch batch) {
    if (value == null) {
      value = expression.evaluate(new Batch(1, List.of())).flatten();
    }
    return new ConstantVector(batch.size(), value);
  }
}
