package dev.skep.columns.vector;

/// One column's values for a run of rows. A vector does not know its type; the plan does.
///
/// Vectors are immutable and share their arrays freely, so nobody writes to an array after handing
/// it to one. An array may be longer than its vector. What a NULL row holds is unspecified, but any
/// positions in it are in range.
///
/// The `get` methods work for every encoding and suit code that is not hot. Hot loops read the
/// records' arrays.
public sealed interface Vector permits FlatVector, ConstantVector, DictionaryVector {
  int size();

  /// The vector that holds the values: row `i` is row `index(i)` there.
  FlatVector base();

  int index(int row);

  /// The same values with no encoding at the top level.
  FlatVector flatten();

  /// The rows `rows[0..count)`, in that order and in the same encoding. Does not keep `rows`.
  Vector select(int[] rows, int count);

  /// The memory that this vector keeps alive, whether or not others share it.
  long retainedBytes();

  default Vector slice(int from, int count) {
    return from == 0 && count == size() ? this : select(Rows.range(from, count), count);
  }

  default boolean mayHaveNulls() {
    return base().nulls() != null;
  }

  default boolean isNull(int row) {
    boolean[] nulls = base().nulls();
    return nulls != null && nulls[index(row)];
  }

  default long getLong(int row) {
    return ((LongVector) base()).values()[index(row)];
  }

  default long getExtension(int row) {
    long[] extensions = ((LongVector) base()).extensions();
    return extensions == null ? 0 : extensions[index(row)];
  }

  default double getDouble(int row) {
    return ((DoubleVector) base()).values()[index(row)];
  }

  /// Points `view` at the row's bytes and returns it.
  default Bytes getBytes(int row, Bytes view) {
    BytesVector base = (BytesVector) base();
    int index = index(row);
    return view.set(base.data(), base.starts()[index], base.lengths()[index]);
  }

  default String getString(int row) {
    return getBytes(row, new Bytes()).toString();
  }
}
