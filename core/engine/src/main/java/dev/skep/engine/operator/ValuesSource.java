package dev.skep.engine.operator;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.engine.evaluate.Evaluator;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.functions.FunctionContext;
import java.util.ArrayList;
import java.util.List;

/// Rows that are spelled out in the statement. They are one unit, so that inserting them makes one
/// file.
public final class ValuesSource {
  private static final Batch ONE_ROW = new Batch(1, List.of());

  private ValuesSource() {}

  public static Source of(PhysicalPlan.Values values, FunctionContext context) {
    Source.Slicer slicer =
        (from, count) ->
            evaluate(values.types(), values.rows().subList(from, from + count), context);
    return Source.of(() -> 1, _ -> Source.batches(values.rows().size(), slicer));
  }

  private static Batch evaluate(
      List<DataType> types, List<List<Expression>> rows, FunctionContext context) {
    List<Vector> columns = new ArrayList<>();
    for (DataType type : types) {
      VectorBuilder builder = VectorBuilder.of(type, rows.size());
      for (List<Expression> row : rows) {
        Expression value = row.get(columns.size());
        if (value instanceof Expression.Literal literal) {
          Values.append(type, literal.value(), builder);
        } else {
          builder.appendFrom(Evaluator.of(value, context).evaluate(ONE_ROW), 0);
        }
      }
      columns.add(builder.build());
    }
    return new Batch(rows.size(), columns);
  }
}
