package dev.skep.columns.vector;

/// Row `i` is row `ids[i]` of `base`, which holds any NULLs and may repeat values.
///
/// A producer passes the very same `base` object batch after batch. Consumers rely on that to do
/// their work once for each entry instead of once for each row.
public record DictionaryVector(int size, int[] ids, FlatVector base) implements Vector {
  /// The rows `rows[0..count)` of `source`, copying no values. May keep `rows`.
  public static Vector wrap(Vector source, int[] rows, int count) {
    return source instanceof FlatVector flat
        ? new DictionaryVector(count, rows, flat)
        : source.select(rows, count);
  }

  /// At least one entry, and after them one that is NULL.
  public static FlatVector withNullEntry(FlatVector entries) {
    int[] rows = Rows.range(0, entries.size() + 1);
    rows[entries.size()] = 0;
    FlatVector longer = entries.select(rows, rows.length);
    boolean[] nulls =
        longer.nulls() instanceof boolean[] own ? own.clone() : new boolean[rows.length];
    nulls[entries.size()] = true;
    return longer.withNulls(nulls);
  }

  @Override
  public int index(int row) {
    return ids[row];
  }

  @Override
  public FlatVector flatten() {
    return base.select(ids, size);
  }

  @Override
  public DictionaryVector select(int[] rows, int count) {
    return new DictionaryVector(count, Rows.gather(ids, rows, count), base);
  }

  @Override
  public long retainedBytes() {
    return base.retainedBytes() + 4L * ids.length;
  }
}
