package dev.skep.engine.evaluate;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import java.util.List;

record CoalesceEvaluator(DataType type, List<Evaluator> choices) implements Evaluator {
  @Override
  public Vector evaluate(Batch batch) {
    Vector choice = choices.getFirst().evaluate(batch);
    if (!choice.mayHaveNulls()) {
      return choice;
    }
    OpenRows open = new OpenRows(batch);
    Patchwork result = new Patchwork(type, batch.size());
    result.put(open.rows(), choice);
    int[] nullRows = new int[batch.size()];
    for (Evaluator next : choices.subList(1, choices.size())) {
      open.keep(nullRows, findNulls(choice, nullRows));
      if (open.count() == 0) {
        break;
      }
      choice = next.evaluate(open.view());
      result.put(open.rows(), choice);
    }
    return result.build();
  }

  private static int findNulls(Vector vector, int[] rows) {
    boolean[] nulls = Rows.nullsOf(vector);
    int count = 0;
    for (int row = 0; nulls != null && row < vector.size(); row++) {
      rows[count] = row;
      count += nulls[row] ? 1 : 0;
    }
    return count;
  }
}
