package dev.skep.engine.evaluate;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;
import java.util.List;

/// Applies a kernel to the values of its arguments.
public record KernelEvaluator(Kernel kernel, List<Evaluator> arguments) implements Evaluator {
  @Override
  public Vector evaluate(Batch batch) {
    return kernel.apply(Evaluator.evaluateAll(arguments, batch), batch.size());
  }

  @Override
  public int select(Batch batch, int[] rows) {
    return kernel.select(Evaluator.evaluateAll(arguments, batch), batch.size(), rows);
  }
}
