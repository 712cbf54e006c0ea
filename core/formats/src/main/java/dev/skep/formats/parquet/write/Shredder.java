package dev.skep.formats.parquet.write;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.util.Iterator;
import java.util.List;

/// Takes a batch's columns apart into the levels and values of their leaves.
final class Shredder {
  private final Iterator<ChunkWriter> leaves;

  /// The entries that a field gives each leaf below it.
  ///
  /// @param rows of the field's vector, or [#ENDED] where a NULL or an empty list lies above it
  private record Entries(int[] repetitions, int[] definitions, int[] rows) {
    static final int ENDED = -1;

    Entries(int size) {
      this(new int[size], new int[size], new int[size]);
    }
  }

  Shredder(List<ChunkWriter> leaves) {
    this.leaves = leaves.iterator();
  }

  /// To be called for each column in turn.
  void write(Field column, Vector values) {
    int size = values.size();
    if (!column.type().isNested() && !values.mayHaveNulls()) {
      leaves.next().writePresent(values);
      return;
    }
    Entries all = new Entries(new int[size], new int[size], Rows.range(0, size));
    write(column.name(), column.type(), values, enterOptional(values, all), 0);
  }

  /// @param entries name only rows that are not NULL
  private void write(String column, DataType type, Vector values, Entries entries, int depth) {
    switch (type) {
      case ArrayType array -> {
        Vector elements = ((ArrayVector) values.base()).elements();
        Entries expanded = expand(values, entries, depth + 1);
        write(column, array.element(), elements, enterOptional(elements, expanded), depth + 1);
      }
      case MapType map -> {
        Vector pairs = ((ArrayVector) values.base()).elements();
        Entries expanded = inBase(pairs, expand(values, entries, depth + 1));
        List<Vector> members = ((StructVector) pairs.base()).fields();
        requireKeys(column, members.getFirst(), expanded);
        write(column, map.key(), members.getFirst(), expanded, depth + 1);
        Vector mapped = members.getLast();
        write(column, map.value(), mapped, enterOptional(mapped, expanded), depth + 1);
      }
      case StructType struct -> {
        Entries inner = inBase(values, entries);
        for (int i = 0; i < struct.fields().size(); i++) {
          Vector field = ((StructVector) values.base()).fields().get(i);
          write(column, struct.fields().get(i).type(), field, enterOptional(field, inner), depth);
        }
      }
      case Primitive _, DecimalType _, CharType _, VarcharType _, UnionType _ ->
          writeLeaf(values, entries);
    }
  }

  private void writeLeaf(Vector values, Entries entries) {
    int[] present = new int[entries.rows().length];
    int count = 0;
    for (int row : entries.rows()) {
      present[count] = row;
      count += row == Entries.ENDED ? 0 : 1;
    }
    leaves
        .next()
        .write(entries.repetitions(), entries.definitions(), values.select(present, count));
  }

  private static Entries enterOptional(Vector values, Entries outer) {
    int[] definitions = outer.definitions().clone();
    int[] rows = outer.rows().clone();
    for (int i = 0; i < rows.length; i++) {
      if (rows[i] == Entries.ENDED || values.isNull(rows[i])) {
        rows[i] = Entries.ENDED;
      } else {
        definitions[i]++;
      }
    }
    return new Entries(outer.repetitions(), definitions, rows);
  }

  private static Entries inBase(Vector values, Entries entries) {
    int[] rows = entries.rows().clone();
    for (int i = 0; i < rows.length; i++) {
      rows[i] = rows[i] == Entries.ENDED ? Entries.ENDED : values.index(rows[i]);
    }
    return new Entries(entries.repetitions(), entries.definitions(), rows);
  }

  private static Entries expand(Vector values, Entries outer, int repetition) {
    ArrayVector arrays = (ArrayVector) values.base();
    int[] rows = inBase(values, outer).rows();
    long size = 0;
    for (int row : rows) {
      size += row == Entries.ENDED ? 1 : Math.max(1, arrays.lengths()[row]);
    }
    Entries inner = new Entries(Capacity.grow(0, size));
    int next = 0;
    for (int i = 0; i < rows.length; i++) {
      int length = rows[i] == Entries.ENDED ? 0 : arrays.lengths()[rows[i]];
      for (int element = 0; element < Math.max(1, length); element++, next++) {
        inner.repetitions()[next] = element == 0 ? outer.repetitions()[i] : repetition;
        inner.definitions()[next] = outer.definitions()[i] + (length == 0 ? 0 : 1);
        inner.rows()[next] = length == 0 ? Entries.ENDED : arrays.starts()[rows[i]] + element;
      }
    }
    return inner;
  }

  private static void requireKeys(String column, Vector keys, Entries entries) {
    for (int row : entries.rows()) {
      if (row != Entries.ENDED && keys.isNull(row)) {
        throw new SkepException(
            ErrorCode.INVALID_VALUE,
            "A map in column %s has a NULL key, which Parquet cannot hold; replace the key or use ORC"
                .formatted(column));
      }
    }
  }
}
