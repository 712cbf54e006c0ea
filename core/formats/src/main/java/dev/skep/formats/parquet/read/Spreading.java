package dev.skep.formats.parquet.read;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import java.util.List;

/// Joins the values that pages give into whole vectors.
final class Spreading {
  private Spreading() {}

  /// Puts `present` at the rows that have a value, in order.
  static Vector spread(DataType type, Vector present, Presence rows) {
    if (present.size() == rows.size()) {
      return present;
    }
    if (present.size() == 0) {
      return ConstantVector.ofNull(type, rows.size());
    }
    return switch (present) {
      case DictionaryVector(_, int[] ids, FlatVector base) when base.isNull(base.size() - 1) ->
          new DictionaryVector(rows.size(), rows.spread(ids, base.size() - 1), base);
      case LongVector longs when longs.extensions() == null && longs.nulls() == null ->
          new LongVector(rows.size(), rows.spread(longs.values()), rows.nulls());
      default ->
          select(present.flatten(), rows.spread(Rows.range(0, present.size()), 0), rows.nulls());
    };
  }

  /// The given rows, NULL also where `nulls` says. Changes and keeps `nulls`.
  private static FlatVector select(FlatVector values, int[] rows, boolean[] nulls) {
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
