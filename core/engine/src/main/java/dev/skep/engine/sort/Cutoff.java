package dev.skep.engine.sort;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.SortKey;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The first key of the worst row that a top-N still wants, as far as any driver has seen. Rows
/// that start worse are dropped, by the scan that reads them if it can. Safe for several threads.
public final class Cutoff {
  private final SortKey key;
  private volatile @Nullable Vector value;

  Cutoff(SortKey key) {
    this.key = key;
  }

  public boolean isDescending() {
    return key.descending();
  }

  /// As `Evaluator.select`, for the key's values at a position of the batch. It may pass too many.
  public int select(Batch batch, int position, int[] rows) {
    Vector worst = value;
    if (worst == null) {
      Arrays.setAll(rows, row -> row);
      return batch.size();
    }
    return new SortColumn(key, batch.column(position))
        .selectNotAfter(new SortColumn(key, worst), rows);
  }

  /// What holds for all rows that are still wanted.
  public Expression condition(int position) {
    DataType type = key.column().type();
    Vector worst = value;
    if (worst == null || worst.isNull(0) || type.isNested()) {
      return Expression.TRUE;
    }
    Expression column = new Expression.Column(position, type);
    Expression inRange =
        new Expression.Call(
            key.descending() ? ">=" : "<=",
            List.of(column, new Expression.Literal(type, Values.get(type, worst, 0))),
            Primitive.BOOLEAN);
    return key.nullsFirst()
        ? new Expression.Or(
            List.of(inRange, new Expression.Call("isnull", List.of(column), Primitive.BOOLEAN)))
        : inRange;
  }

  /// @param candidate one row, no better than as many as the top-N wants
  synchronized void offer(Vector candidate) {
    Vector worst = value;
    if (worst == null
        || new SortColumn(key, candidate).selectNotAfter(new SortColumn(key, worst), new int[1])
            == 1) {
      value = candidate;
    }
  }
}
