package dev.skep.functions.collection;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.util.List;

/// Keeps the rule that a map has no key twice.
public final class MapKeys {
  private MapKeys() {}

  /// A key stays where it first came, with the value that came last.
  public static ArrayVector withoutRepeats(DataType key, ArrayVector given) {
    ArrayVector maps = Elements.compact(given);
    List<Vector> fields = ((StructVector) maps.elements()).fields();
    FlatVector keys = fields.getFirst().flatten();
    RowOrder order = RowOrder.between(key, keys, keys);
    int[] sorted = Elements.sortedPositions(maps, order);
    boolean[] kept = new boolean[sorted.length];
    int[] lastValues = new int[sorted.length];
    for (int row = 0; row < maps.size(); row++) {
      int end = maps.starts()[row] + maps.lengths()[row];
      int run = maps.starts()[row];
      while (run < end) {
        int next = Elements.endOfRun(sorted, run, end, order);
        kept[sorted[run]] = true;
        lastValues[sorted[run]] = sorted[next - 1];
        run = next;
      }
    }
    Vector values = fields.getLast().select(lastValues, lastValues.length);
    return Elements.filter(
        maps.withElements(new StructVector(kept.length, List.of(keys, values), null)), kept);
  }
}
