package dev.skep.columns.vector;

import dev.skep.columns.type.DataType;
import java.util.List;

/// Collects rows into one batch, which may be longer than `Batch.MAX_ROWS`. The batch shares
/// nothing with its sources.
public final class BatchBuilder {
  private final List<VectorBuilder> columns;
  private int size;

  public BatchBuilder(List<DataType> types, int expectedRows) {
    columns = types.stream().map(type -> VectorBuilder.of(type, expectedRows)).toList();
  }

  public void appendAll(Batch batch) {
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).appendAll(batch.column(i));
    }
    size = Math.addExact(size, batch.size());
  }

  public int size() {
    return size;
  }

  public Batch build() {
    return new Batch(size, columns.stream().<Vector>map(VectorBuilder::build).toList());
  }
}
