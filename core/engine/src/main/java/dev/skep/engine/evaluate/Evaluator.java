package dev.skep.engine.evaluate;

import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.expression.Expression;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.kernel.Kernel;
import java.util.List;

/// An expression, ready to run on batches that have at least one row. For one thread.
public interface Evaluator {
  Vector evaluate(Batch batch);

  /// For a BOOLEAN expression: puts the rows where it is true into `rows`, ascending, and gives
  /// their number.
  default int select(Batch batch, int[] rows) {
    return Kernel.selectTrue(evaluate(batch), rows);
  }

  static Evaluator of(Expression expression, FunctionContext context) {
    return new ExpressionCompiler(context).compile(expression);
  }

  /// The value of an expression that reads no column.
  static Expression.Literal fold(Expression expression, FunctionContext context) {
    if (expression instanceof Expression.Literal literal) {
      return literal;
    }
    Vector value = of(expression, context).evaluate(new Batch(1, List.of()));
    return new Expression.Literal(expression.type(), Values.get(expression.type(), value, 0));
  }

  static Vector[] evaluateAll(List<Evaluator> evaluators, Batch batch) {
    Vector[] values = new Vector[evaluators.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = evaluators.get(i).evaluate(batch);
    }
    return values;
  }

  static List<Evaluator> ofAll(List<? extends Expression> expressions, FunctionContext context) {
    return expressions.stream().map(expression -> of(expression, context)).toList();
  }
}
