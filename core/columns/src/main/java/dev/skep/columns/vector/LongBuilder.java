package dev.skep.columns.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

public final class LongBuilder extends VectorBuilder {
  private long[] values;
  private long @Nullable [] extensions;

  public LongBuilder(int expectedRows) {
    super(expectedRows);
    values = new long[expectedRows];
  }

  public void append(long value) {
    makeRoom(1);
    values[size++] = value;
  }

  public void append(boolean value) {
    append(value ? 1 : 0);
  }

  public void append(long value, long extension) {
    append(value);
    if (extension != 0) {
      extensionWords()[size - 1] = extension;
    }
  }

  @Override
  public void appendAll(Vector source) {
    LongVector flat = (LongVector) source.flatten();
    makeRoom(flat.size());
    System.arraycopy(flat.values(), 0, values, size, flat.size());
    long[] copied = flat.extensions();
    if (copied != null) {
      System.arraycopy(copied, 0, extensionWords(), size, flat.size());
    }
    finishCopy(flat);
  }

  @Override
  public LongVector build() {
    return new LongVector(size, values, extensions, nulls);
  }

  @Override
  void appendFiller() {
    append(0);
  }

  @Override
  void appendPresent(FlatVector source, int row) {
    append(source.getLong(row), source.getExtension(row));
  }

  @Override
  void resize(int rows) {
    values = Arrays.copyOf(values, rows);
    if (extensions != null) {
      extensions = Arrays.copyOf(extensions, rows);
    }
  }

  private long[] extensionWords() {
    if (extensions == null) {
      extensions = new long[capacity];
    }
    return extensions;
  }
}
