package dev.skep.engine.evaluate;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.hash.KeyIndex;
import dev.skep.functions.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;

/// Looks values up among constants.
final class InKernel implements Kernel {
  private final KeyIndex.Finder candidates;
  private final boolean hasNullCandidate;

  InKernel(Expression.In in) {
    DataType type = in.value().type();
    List<Object> values = new ArrayList<>();
    for (Expression.Literal candidate : in.candidates()) {
      Object value = candidate.value();
      if (value != null) {
        values.add(value);
      }
    }
    KeyIndex index = new KeyIndex(List.of(type));
    index.add(new Batch(values.size(), List.of(Values.toVector(type, values))));
    candidates = index.newFinder();
    hasNullCandidate = values.size() < in.candidates().size();
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    int[] ids = candidates.find(new Batch(size, List.of(arguments)));
    long[] found = new long[size];
    for (int row = 0; row < size; row++) {
      found[row] = ids[row] == KeyIndex.ABSENT ? 0 : 1;
    }
    boolean[] valueNulls = Rows.nullsOf(arguments[0]);
    if (!hasNullCandidate) {
      return new LongVector(size, found, valueNulls);
    }
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      nulls[row] = found[row] == 0;
    }
    return new LongVector(size, found, nulls);
  }
}
