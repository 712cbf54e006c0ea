package dev.skep.columns.value;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Maps are equal whatever the order of their entries, so they are compared and hashed with the
/// entries in the order of their keys.
public final class MapEntries {
  private MapEntries() {}

  /// The values with every map in them put in order, as [KeyEncoding] needs them.
  public static Vector inKeyOrder(DataType type, Vector values) {
    if (!type.holdsMaps()) {
      return values;
    }
    if (values.base() instanceof StructVector) {
      StructVector structs = (StructVector) values.flatten();
      List<Vector> fields = new ArrayList<>(structs.fields());
      for (int i = 0; i < fields.size(); i++) {
        fields.set(i, inKeyOrder(type.members().get(i), fields.get(i)));
      }
      return new StructVector(structs.size(), fields, structs.nulls());
    }
    ArrayVector arrays = ((ArrayVector) values.flatten()).compact();
    Vector elements = inKeyOrder(type.members().getFirst(), arrays.elements());
    if (type instanceof MapType map) {
      ValueOrder keyOrder = ValueOrder.of(map.key()).nullsFirst();
      int[] positions = new int[elements.size()];
      for (int row = 0; row < arrays.size(); row++) {
        int[] sorted = sortedPositions(arrays, row, keyOrder);
        System.arraycopy(sorted, 0, positions, arrays.starts()[row], sorted.length);
      }
      elements = elements.select(positions, positions.length);
    }
    return arrays.withElements(elements);
  }

  /// Where one map's entries are among the elements, by ascending key.
  static int[] sortedPositions(ArrayVector maps, int row, ValueOrder keyOrder) {
    Vector entries = maps.elements();
    Vector keys = ((StructVector) entries.base()).fields().getFirst();
    return IntStream.range(maps.starts()[row], maps.starts()[row] + maps.lengths()[row])
        .boxed()
        .sorted((i, j) -> keyOrder.compare(keys, entries.index(i), keys, entries.index(j)))
        .mapToInt(Integer::intValue)
        .toArray();
  }
}
