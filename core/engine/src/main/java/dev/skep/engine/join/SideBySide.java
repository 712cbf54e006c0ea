package dev.skep.engine.join;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.expression.Expression;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;

/// The columns of two batches of one size, each fetched only when it is used.
final class SideBySide extends AbstractList<Vector> {
  private final Batch left;
  private final Batch right;

  SideBySide(Batch left, Batch right) {
    this.left = left;
    this.right = right;
  }

  Batch all() {
    return new Batch(left.size(), this);
  }

  Batch pick(List<Expression.Column> columns) {
    Vector[] picked = new Vector[columns.size()];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = get(columns.get(i).id());
    }
    return new Batch(left.size(), Arrays.asList(picked));
  }

  @Override
  public Vector get(int index) {
    int leftWidth = left.columns().size();
    return index < leftWidth ? left.column(index) : right.column(index - leftWidth);
  }

  @Override
  public int size() {
    return left.columns().size() + right.columns().size();
  }
}
