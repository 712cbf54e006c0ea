package dev.skep.engine.operator;

import dev.skep.columns.vector.Batch;
import dev.skep.engine.evaluate.Evaluator;
import dev.skep.engine.evaluate.Selection;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.functions.FunctionContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The operators that only evaluate expressions.
public final class RowOperators {
  private RowOperators() {}

  public static Operator filter(PhysicalPlan.Filter filter, FunctionContext context) {
    Evaluator predicate = Evaluator.of(filter.predicate(), context);
    return Operator.mapping(
        batch -> {
          int[] rows = new int[batch.size()];
          return Selection.ofAscending(batch, rows, predicate.select(batch, rows));
        });
  }

  public static Operator project(PhysicalPlan.Project project, FunctionContext context) {
    List<Evaluator> expressions = Evaluator.ofAll(project.expressions(), context);
    return Operator.mapping(batch -> evaluate(expressions, batch));
  }

  public static Operator expand(PhysicalPlan.Expand expand, FunctionContext context) {
    List<List<Evaluator>> projections =
        expand.projections().stream().map(each -> Evaluator.ofAll(each, context)).toList();
    return new Operator() {
      private Iterator<Batch> output = Collections.emptyIterator();

      @Override
      public void accept(Batch batch) {
        output = projections.stream().map(projection -> evaluate(projection, batch)).iterator();
      }

      @Override
      public @Nullable Batch poll() {
        return output.hasNext() ? output.next() : null;
      }
    };
  }

  private static Batch evaluate(List<Evaluator> expressions, Batch batch) {
    return new Batch(batch.size(), Arrays.asList(Evaluator.evaluateAll(expressions, batch)));
  }
}
