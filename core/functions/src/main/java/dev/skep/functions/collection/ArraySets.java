package dev.skep.functions.collection;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// Treats arrays as sets, in which NULL equals NULL. Elements keep the order in which they first
/// come.
final class ArraySets {
  private ArraySets() {}

  /// Which values of two arrays to keep.
  enum Rule {
    EITHER,
    BOTH,
    FIRST_ONLY;

    boolean keeps(boolean inFirst, boolean inSecond) {
      return switch (this) {
        case EITHER -> true;
        case BOTH -> inFirst && inSecond;
        case FIRST_ONLY -> !inSecond;
      };
    }
  }

  static BoundScalar distinct(CallSite call) {
    call.requireArity(1);
    ArrayType type = Parameters.array(call, 0);
    Kernel kernel =
        (arguments, _) -> {
          ArrayVector arrays = Elements.compact(arguments[0]);
          return reduce(type.element(), arrays, arrays.lengths(), Rule.EITHER);
        };
    return BoundScalar.strict(call.types(), type, () -> kernel);
  }

  static BoundScalar bind(CallSite call, Rule rule) {
    call.requireArity(2);
    DataType element = CollectionFunctions.elementBeside(call, Parameters.array(call, 1).element());
    ArrayType type = new ArrayType(element);
    Kernel kernel =
        (arguments, _) -> {
          ArrayVector first = Elements.readable(arguments[0]);
          ArrayVector both =
              ArrayEdits.concatenate(element, first, Elements.readable(arguments[1]));
          return reduce(element, both, first.lengths(), rule);
        };
    return BoundScalar.strict(List.of(type, type), type, () -> kernel);
  }

  /// @param firstLengths how many elements of each row come from the first array
  private static Vector reduce(DataType element, ArrayVector both, int[] firstLengths, Rule rule) {
    FlatVector elements = both.elements().base();
    RowOrder order = RowOrder.between(element, elements, elements);
    int[] sorted = Elements.sortedPositions(both, order);
    boolean[] kept = new boolean[sorted.length];
    for (int row = 0; row < both.size(); row++) {
      int run = both.starts()[row];
      int secondStart = run + firstLengths[row];
      int end = run + both.lengths()[row];
      while (run < end) {
        int next = Elements.endOfRun(sorted, run, end, order);
        kept[sorted[run]] = rule.keeps(sorted[run] < secondStart, sorted[next - 1] >= secondStart);
        run = next;
      }
    }
    return Elements.filter(both, kept);
  }
}
