package dev.skep.engine.hash;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Hashing;
import dev.skep.columns.value.KeyEncoding;
import dev.skep.columns.value.MapEntries;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.StructVector;
import java.util.List;

/// Hashes rows by their values alone, so that equal keys from different indexes meet.
public final class RowHashes {
  private RowHashes() {}

  /// Spreads rows evenly over `count` partitions, in another way for each `round`.
  public static int[] partitions(List<DataType> types, Batch keys, int round, int count) {
    long[] hashes = of(types, keys);
    int[] partitions = new int[hashes.length];
    for (int row = 0; row < hashes.length; row++) {
      partitions[row] = (int) (((Hashing.mix(hashes[row] + round) >>> 32) * count) >>> 32);
    }
    return partitions;
  }

  private static long[] of(List<DataType> types, Batch keys) {
    long[] hashes = new long[keys.size()];
    for (int i = 0; i < types.size(); i++) {
      FlatVector flat = keys.column(i).flatten();
      if (flat instanceof ArrayVector || flat instanceof StructVector) {
        flat = KeyEncoding.encode(MapEntries.inKeyOrder(types.get(i), flat));
      }
      boolean[] nulls = flat.nulls();
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] =
            Hashing.combine(hashes[row], nulls != null && nulls[row] ? 0 : word(flat, row));
      }
    }
    return hashes;
  }

  private static long word(FlatVector column, int row) {
    if (column instanceof LongVector longs) {
      return longs.values()[row];
    }
    return column instanceof BytesVector bytes
        ? Hashing.bytes(bytes.data(), bytes.starts()[row], bytes.lengths()[row])
        : ValueOrder.orderedBits(column.getDouble(row));
  }
}
