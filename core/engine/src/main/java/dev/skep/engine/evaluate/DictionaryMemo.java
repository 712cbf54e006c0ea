package dev.skep.engine.evaluate;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Something worked out for each entry of a column's dictionary, once as many rows have come with
/// that dictionary as it has entries. So it never does more than twice the plain work.
public final class DictionaryMemo<T> {
  private final Function<FlatVector, T> work;
  private @Nullable FlatVector dictionary;
  private @Nullable T result;
  private long rowsUntilWorthwhile;

  public DictionaryMemo(Function<FlatVector, T> work) {
    this.work = work;
  }

  /// Absent while the rows are better taken one by one.
  public @Nullable T of(DictionaryVector column) {
    if (column.base() != dictionary) {
      dictionary = column.base();
      result = null;
      rowsUntilWorthwhile = column.base().size();
    }
    rowsUntilWorthwhile -= column.size();
    if (result == null && rowsUntilWorthwhile <= 0) {
      try {
        result = work.apply(column.base());
      } catch (SkepException _) {
        // The entry at fault may be one that no row uses. If a row does, it fails by itself.
        rowsUntilWorthwhile = Long.MAX_VALUE;
      }
    }
    return result;
  }
}
