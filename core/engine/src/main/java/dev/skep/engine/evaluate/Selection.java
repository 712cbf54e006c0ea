package dev.skep.engine.evaluate;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import java.util.AbstractList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Some rows of a batch, with no values copied. A column is wrapped when it is first used, and
/// columns that shared their dictionary ids still do, so passing on many columns costs about as
/// much as passing on one.
public final class Selection extends AbstractList<Vector> {
  private final List<Vector> source;
  private final int[] rows;
  private final int count;
  private final @Nullable Vector[] columns;
  private final Map<int[], int[]> selectedIds = new IdentityHashMap<>(4);

  private Selection(List<Vector> source, int[] rows, int count) {
    this.source = source;
    this.rows = rows;
    this.count = count;
    this.columns = new Vector[source.size()];
  }

  /// A view for one thread. It keeps `rows`, which nobody may change afterwards.
  public static Batch of(Batch batch, int[] rows, int count) {
    return new Batch(count, new Selection(batch.columns(), rows, count));
  }

  /// Like [#of], for rows that are ascending and distinct.
  public static Batch ofAscending(Batch batch, int[] rows, int count) {
    return count == batch.size() ? batch : of(batch, rows, count);
  }

  @Override
  public Vector get(int index) {
    Vector column = columns[index];
    if (column == null) {
      column = select(source.get(index));
      columns[index] = column;
    }
    return column;
  }

  @Override
  public int size() {
    return columns.length;
  }

  private Vector select(Vector column) {
    if (!(column instanceof DictionaryVector(_, int[] ids, FlatVector base))) {
      return DictionaryVector.wrap(column, rows, count);
    }
    return new DictionaryVector(
        count, selectedIds.computeIfAbsent(ids, _ -> Rows.gather(ids, rows, count)), base);
  }
}
