package dev.skep.columns.vector;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Structs, unions and map entries. Each field has `size` rows; those under a NULL struct are
/// unspecified.
public record StructVector(int size, List<Vector> fields, boolean @Nullable [] nulls)
    implements FlatVector {
  @Override
  public StructVector withNulls(boolean @Nullable [] nulls) {
    return new StructVector(size, fields, nulls);
  }

  /// A field as a column of its own, NULL wherever the struct is.
  public Vector project(int field) {
    if (nulls == null) {
      return fields.get(field);
    }
    FlatVector values = fields.get(field).flatten();
    boolean[] merged = new boolean[size];
    for (int row = 0; row < size; row++) {
      merged[row] = nulls[row] || values.isNull(row);
    }
    return values.withNulls(merged);
  }

  @Override
  public StructVector select(int[] rows, int count) {
    return new StructVector(
        count,
        fields.stream().map(field -> field.select(rows, count)).toList(),
        Rows.gatherNulls(nulls, rows, count));
  }

  @Override
  public long retainedBytes() {
    return fields.stream().mapToLong(Vector::retainedBytes).sum() + Rows.maskBytes(nulls);
  }
}
