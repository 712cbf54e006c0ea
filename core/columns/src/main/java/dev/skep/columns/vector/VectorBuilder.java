package dev.skep.columns.vector;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Collects values into a flat vector. It only ever appends, so a vector that it built stays valid
/// while it goes on.
public abstract sealed class VectorBuilder
    permits LongBuilder, DoubleBuilder, RangeBuilder, StructBuilder {
  int size;
  int capacity;
  boolean @Nullable [] nulls;

  VectorBuilder(int capacity) {
    this.capacity = capacity;
  }

  public static VectorBuilder of(DataType type, int expectedRows) {
    return switch (type) {
      case ArrayType array -> new ArrayBuilder(of(array.element(), expectedRows), expectedRows);
      case MapType map -> new ArrayBuilder(of(map.entry(), expectedRows), expectedRows);
      case UnionType union -> of(union.storage(), expectedRows);
      case StructType struct ->
          new StructBuilder(
              struct.types().stream().map(field -> of(field, expectedRows)).toList(), expectedRows);
      case CharType _, VarcharType _ -> new BytesBuilder(expectedRows);
      case DecimalType _, Primitive _ ->
          switch (type.layout()) {
            case DOUBLE -> new DoubleBuilder(expectedRows);
            case BYTES -> new BytesBuilder(expectedRows);
            case LONG, ARRAY, STRUCT -> new LongBuilder(expectedRows);
          };
    };
  }

  public final int size() {
    return size;
  }

  public final void appendNull() {
    appendFiller();
    nullMask()[size - 1] = true;
  }

  /// Copies one value from a vector of the same type.
  public final void appendFrom(Vector source, int row) {
    if (source.isNull(row)) {
      appendNull();
    } else {
      appendPresent(source.base(), source.index(row));
    }
  }

  /// Copies all values of a vector of the same type.
  public void appendAll(Vector source) {
    for (int row = 0; row < source.size(); row++) {
      appendFrom(source, row);
    }
  }

  public abstract FlatVector build();

  public final long retainedBytes() {
    return build().retainedBytes();
  }

  abstract void appendFiller();

  abstract void appendPresent(FlatVector source, int row);

  abstract void resize(int rows);

  final void makeRoom(int rows) {
    if (rows > capacity - size) {
      grow(rows);
    }
  }

  /// Counts the rows whose values were just copied from `source` in bulk, and takes over its NULLs.
  final void finishCopy(FlatVector source) {
    boolean[] copied = source.nulls();
    if (copied != null) {
      System.arraycopy(copied, 0, nullMask(), size, source.size());
    }
    size += source.size();
  }

  private boolean[] nullMask() {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    return nulls;
  }

  private void grow(int rows) {
    capacity = Capacity.grow(capacity, (long) size + rows);
    if (nulls != null) {
      nulls = Arrays.copyOf(nulls, capacity);
    }
    resize(capacity);
  }
}
