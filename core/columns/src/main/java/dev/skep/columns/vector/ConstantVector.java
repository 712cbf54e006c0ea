package dev.skep.columns.vector;

import dev.skep.columns.type.DataType;

/// Row 0 of `base`, `size` times.
public record ConstantVector(int size, FlatVector base) implements Vector {
  public static ConstantVector ofNull(DataType type, int size) {
    VectorBuilder builder = VectorBuilder.of(type, 1);
    builder.appendNull();
    return new ConstantVector(size, builder.build());
  }

  @Override
  public int index(int row) {
    return 0;
  }

  @Override
  public FlatVector flatten() {
    return base.select(new int[size], size);
  }

  @Override
  public ConstantVector select(int[] rows, int count) {
    return new ConstantVector(count, base);
  }

  @Override
  public long retainedBytes() {
    return base.retainedBytes();
  }
}
