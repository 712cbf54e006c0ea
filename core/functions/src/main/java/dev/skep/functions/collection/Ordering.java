package dev.skep.functions.collection;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.StructVector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/// The functions that put an array's elements in order.
final class Ordering {
  private Ordering() {}

  /// @param direction 1 for the greatest element, -1 for the least
  static BoundScalar extreme(CallSite call, int direction) {
    DataType element = orderedElement(call);
    Kernel kernel =
        (arguments, size) -> {
          ArrayVector arrays = Elements.readable(arguments[0]);
          FlatVector elements = arrays.elements().base();
          boolean[] nulls = elements.nulls();
          FlatVector unmasked = elements.withNulls(null);
          RowOrder order = RowOrder.between(element, unmasked, unmasked);
          int[] chosen = new int[size];
          for (int row = 0; row < size; row++) {
            int best = Rows.NONE;
            int end = arrays.starts()[row] + arrays.lengths()[row];
            for (int next = arrays.starts()[row]; next < end; next++) {
              if ((nulls == null || !nulls[next])
                  && (best == Rows.NONE || direction * order.compare(next, best) > 0)) {
                best = next;
              }
            }
            chosen[row] = best;
          }
          return Rows.selectOrNull(element, elements, chosen, size);
        };
    return BoundScalar.strict(call.types(), element, () -> kernel);
  }

  static BoundScalar sort(CallSite call) {
    DataType element = orderedElement(call);
    return sorted(call, elements -> RowOrder.between(element, elements, elements));
  }

  /// A last argument after at least one field is the direction, even if a field has that name.
  static BoundScalar sortBy(CallSite call) {
    call.requireArity(2, Integer.MAX_VALUE);
    if (!(Parameters.array(call, 0).element() instanceof StructType struct)) {
      throw Parameters.mustBe(call, 0, "an array of structs");
    }
    String last = word(call, call.arity() - 1);
    boolean hasDirection = call.arity() > 2 && (last.equals("asc") || last.equals("desc"));
    int direction = hasDirection && last.equals("desc") ? -1 : 1;
    List<Integer> fields =
        IntStream.range(1, call.arity() - (hasDirection ? 1 : 0))
            .mapToObj(index -> field(call, index, struct))
            .toList();
    return sorted(
        call,
        structs -> {
          RowOrder[] keys = new RowOrder[fields.size()];
          for (int i = 0; i < keys.length; i++) {
            FlatVector key = ((StructVector) structs).project(fields.get(i)).flatten();
            keys[i] = RowOrder.between(struct.types().get(fields.get(i)), key, key);
          }
          return (left, right) -> {
            int order = 0;
            for (int i = 0; i < keys.length && order == 0; i++) {
              order = keys[i].compare(left, right);
            }
            return direction * order;
          };
        });
  }

  private static BoundScalar sorted(CallSite call, Function<FlatVector, RowOrder> orderOf) {
    Kernel kernel =
        (arguments, _) -> {
          ArrayVector arrays = Elements.compact(arguments[0]);
          int[] positions =
              Elements.sortedPositions(arrays, orderOf.apply(arrays.elements().base()));
          return arrays.withElements(arrays.elements().select(positions, positions.length));
        };
    return BoundScalar.strict(call.types(), call.type(0), () -> kernel);
  }

  private static DataType orderedElement(CallSite call) {
    call.requireArity(1);
    DataType element = Parameters.array(call, 0).element();
    if (element instanceof UnionType) {
      throw call.wrong("unions have no order");
    }
    return element;
  }

  private static String word(CallSite call, int index) {
    return Parameters.constant(call, index, String.class, "a constant field name")
        .strip()
        .toLowerCase(Locale.ROOT);
  }

  private static int field(CallSite call, int index, StructType struct) {
    String name = word(call, index);
    return IntStream.range(0, struct.fields().size())
        .filter(field -> struct.fields().get(field).name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> call.wrong("the structs have no field '" + name + "'"));
  }
}
