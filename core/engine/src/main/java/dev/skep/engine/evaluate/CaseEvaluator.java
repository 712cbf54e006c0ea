package dev.skep.engine.evaluate;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import java.util.List;

/// @param parts each arm's condition and result, then the result for all other rows
record CaseEvaluator(DataType type, List<Evaluator> parts) implements Evaluator {
  @Override
  public Vector evaluate(Batch batch) {
    OpenRows open = new OpenRows(batch);
    Patchwork result = new Patchwork(type, batch.size());
    int[] picks = new int[batch.size()];
    for (int arm = 0; arm + 1 < parts.size() && open.count() > 0; arm += 2) {
      int count = parts.get(arm).select(open.view(), picks);
      if (count == batch.size()) {
        return parts.get(arm + 1).evaluate(batch);
      }
      if (count > 0) {
        int[] rows = Rows.gather(open.rows(), picks, count);
        result.put(rows, parts.get(arm + 1).evaluate(Selection.of(batch, rows, count)));
        open.remove(picks, count);
      }
    }
    if (open.count() == batch.size()) {
      return parts.getLast().evaluate(batch);
    }
    if (open.count() > 0) {
      result.put(open.rows(), parts.getLast().evaluate(open.view()));
    }
    return result.build();
  }
}
