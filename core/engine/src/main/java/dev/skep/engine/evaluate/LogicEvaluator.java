package dev.skep.engine.evaluate;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;
import java.util.List;

/// AND and OR in three-valued logic. A term sees only the rows that earlier ones left undecided.
final class LogicEvaluator implements Evaluator {
  private final List<Evaluator> terms;

  /// The value of a term that settles the result: 0 for AND, 1 for OR.
  private final long decisive;

  private LogicEvaluator(List<Evaluator> terms, long decisive) {
    this.terms = terms;
    this.decisive = decisive;
  }

  static Evaluator and(List<Evaluator> terms) {
    return new LogicEvaluator(terms, 0);
  }

  static Evaluator or(List<Evaluator> terms) {
    return new LogicEvaluator(terms, 1);
  }

  @Override
  public Vector evaluate(Batch batch) {
    OpenRows open = new OpenRows(batch);
    boolean[] sawNull = new boolean[batch.size()];
    int[] undecided = new int[batch.size()];
    for (int i = 0; i < terms.size() && open.count() > 0; i++) {
      LongVector term = (LongVector) terms.get(i).evaluate(open.view()).flatten();
      open.keep(undecided, findUndecided(term, open.rows(), undecided, sawNull));
    }
    long[] values = new long[batch.size()];
    Arrays.fill(values, decisive);
    boolean[] nulls = new boolean[batch.size()];
    boolean anyNull = false;
    for (int i = 0; i < open.count(); i++) {
      int row = open.rows()[i];
      values[row] = 1 - decisive;
      nulls[row] = sawNull[row];
      anyNull |= sawNull[row];
    }
    return new LongVector(batch.size(), values, anyNull ? nulls : null);
  }

  @Override
  public int select(Batch batch, int[] rows) {
    OpenRows open = new OpenRows(batch);
    for (int i = 0; i < terms.size() && open.count() > 0; i++) {
      int passed = terms.get(i).select(open.view(), rows);
      if (decisive == 0) {
        open.keep(rows, passed);
      } else {
        open.remove(rows, passed);
      }
    }
    OpenRows selected = open;
    if (decisive == 1) {
      selected = new OpenRows(batch);
      selected.remove(open.rows(), open.count());
    }
    System.arraycopy(selected.rows(), 0, rows, 0, selected.count());
    return selected.count();
  }

  private int findUndecided(LongVector term, int[] rows, int[] undecided, boolean[] sawNull) {
    long[] values = term.values();
    boolean[] nulls = term.nulls();
    int count = 0;
    for (int i = 0; i < term.size(); i++) {
      boolean isNull = nulls != null && nulls[i];
      sawNull[rows[i]] |= isNull;
      undecided[count] = i;
      count += isNull || values[i] != decisive ? 1 : 0;
    }
    return count;
  }
}
