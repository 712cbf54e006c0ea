package dev.skep.formats.parquet.read;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import java.util.List;

/// Joins the values that pages give into whole vectors.
final class Spreading {
  private Spreading() {}

  /// Puts `present` at the rows that `nulls` leaves free, in order.
  ///
  /// @param nulls is kept, and may be changed
  static Vector spread(DataType type, Vector present, boolean[] nulls) {
    if (present.size() == nulls.length) {
      return present;
    }
    if (present.size() == 0) {
      return ConstantVector.ofNull(type, nulls.length);
    }
    int[] rows = new int[nulls.length];
    int last = present.size() - 1;
    int next = 0;
    if (present instanceof DictionaryVector(_, int[] ids, FlatVector base)
        && base.isNull(base.size() - 1)) {
      int nullId = base.size() - 1;
      for (int row = 0; row < rows.length; row++) {
        int isNull = nulls[row] ? 1 : 0;
        int id = ids[Math.min(next, last)];
        rows[row] = id + ((nullId - id) & -isNull);
        next += 1 - isNull;
      }
      return new DictionaryVector(rows.length, rows, base);
    }
    for (int row = 0; row < rows.length; row++) {
      rows[row] = Math.min(next, last);
      next += nulls[row] ? 0 : 1;
    }
    return select(present.flatten(), rows, nulls);
  }

  /// The given rows, NULL also where `nulls` says. Changes and keeps `nulls`.
  static FlatVector select(FlatVector values, int[] rows, boolean[] nulls) {
    FlatVector selected = values.select(rows, rows.length);
    boolean[] own = selected.nulls();
    for (int row = 0; own != null && row < nulls.length; row++) {
      nulls[row] |= own[row];
    }
    return selected.withNulls(nulls);
  }

  /// Parts that share a dictionary keep it.
  static Vector concatenate(DataType type, List<Vector> parts) {
    if (parts.size() == 1) {
      return parts.getFirst();
    }
    int size = 0;
    boolean shared = !parts.isEmpty();
    for (Vector part : parts) {
      size += part.size();
      shared &= part instanceof DictionaryVector && part.base() == parts.getFirst().base();
    }
    if (!shared) {
      VectorBuilder whole = VectorBuilder.of(type, size);
      parts.forEach(whole::appendAll);
      return whole.build();
    }
    int[] ids = new int[size];
    int done = 0;
    for (Vector part : parts) {
      System.arraycopy(((DictionaryVector) part).ids(), 0, ids, done, part.size());
      done += part.size();
    }
    return new DictionaryVector(size, ids, parts.getFirst().base());
  }
}
