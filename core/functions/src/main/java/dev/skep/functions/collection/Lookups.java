package dev.skep.functions.collection;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.Optional;

/// Finds things in arrays and maps.
final class Lookups {
  private Lookups() {}

  static BoundScalar index(CallSite call) {
    call.requireArity(2);
    return switch (call.type(0)) {
      case ArrayType array -> element(array, Parameters.integral(call, 1));
      case MapType map -> value(new MapType(keyType(call, map.key()), map.value()));
      default -> throw Parameters.mustBe(call, 0, "an array or a map");
    };
  }

  static BoundScalar size(CallSite call) {
    call.requireArity(1);
    if (call.type(0) == Primitive.VOID) {
      return BoundScalar.nullAware(
          call.types(),
          Primitive.INT,
          () -> (_, size) -> new ConstantVector(size, LongVector.of(-1)));
    }
    if (call.type(0).layout() != Layout.ARRAY) {
      throw Parameters.mustBe(call, 0, "an array or a map");
    }
    return BoundScalar.nullAware(call.types(), Primitive.INT, () -> Lookups::sizes);
  }

  /// @param field 0 for the keys, 1 for the values
  static BoundScalar entries(CallSite call, int field) {
    call.requireArity(1);
    DataType element = Parameters.map(call, 0).entry().types().get(field);
    Kernel kernel =
        (arguments, _) ->
            Elements.ofEntries(Elements.readable(arguments[0]), field).withNulls(null);
    return BoundScalar.nullAware(call.types(), new ArrayType(element), () -> kernel);
  }

  static BoundScalar contains(CallSite call) {
    DataType element = CollectionFunctions.elementBesideValue(call);
    Kernel kernel =
        (arguments, size) -> {
          int[] found = find(element, Elements.readable(arguments[0]), arguments[1]);
          long[] answers = new long[size];
          for (int row = 0; row < size; row++) {
            answers[row] = found[row] == Rows.NONE ? 0 : 1;
          }
          return LongVector.of(answers);
        };
    return BoundScalar.nullAware(
        List.of(new ArrayType(element), element), Primitive.BOOLEAN, () -> kernel);
  }

  static BoundScalar position(CallSite call) {
    DataType element = CollectionFunctions.elementBesideValue(call);
    Kernel kernel =
        (arguments, size) -> {
          ArrayVector arrays = Elements.readable(arguments[0]);
          int[] found = find(element, arrays, arguments[1]);
          long[] places = new long[size];
          for (int row = 0; row < size; row++) {
            places[row] = found[row] == Rows.NONE ? 0 : found[row] - arrays.starts()[row] + 1;
          }
          return new LongVector(size, places, Elements.eitherNull(arrays, arguments[1]));
        };
    return BoundScalar.strict(
        List.of(new ArrayType(element), element), Primitive.INT, () -> kernel);
  }

  private static BoundScalar element(ArrayType type, DataType indexType) {
    Kernel kernel =
        (arguments, size) -> {
          ArrayVector arrays = (ArrayVector) arguments[0].flatten();
          long[] indexes = ((LongVector) arguments[1].flatten()).values();
          boolean[] nulls = Elements.eitherNull(arrays, arguments[1]);
          int[] positions = new int[size];
          for (int row = 0; row < size; row++) {
            boolean present =
                indexes[row] >= 0
                    && indexes[row] < arrays.lengths()[row]
                    && (nulls == null || !nulls[row]);
            positions[row] = present ? arrays.starts()[row] + (int) indexes[row] : Rows.NONE;
          }
          return Rows.selectOrNull(type.element(), arrays.elements(), positions, size);
        };
    return BoundScalar.strict(List.of(type, indexType), type.element(), () -> kernel);
  }

  private static DataType keyType(CallSite call, DataType key) {
    return Coercions.forUnion(key, call.type(1))
        .or(() -> Optional.of(key).filter(_ -> Coercions.isImplicit(call.type(1), key)))
        .orElseThrow(() -> Parameters.mustBe(call, 1, "of the map's key type, " + key));
  }

  private static BoundScalar value(MapType type) {
    Kernel kernel =
        (arguments, size) -> {
          ArrayVector maps = Elements.readable(arguments[0]);
          int[] found = find(type.key(), Elements.ofEntries(maps, 0), arguments[1]);
          Vector values = ((StructVector) maps.elements()).fields().getLast();
          return Rows.selectOrNull(type.value(), values, found, size);
        };
    return BoundScalar.strict(List.of(type, type.key()), type.value(), () -> kernel);
  }

  private static Vector sizes(Vector[] arguments, int size) {
    ArrayVector arrays = (ArrayVector) arguments[0].flatten();
    boolean[] nulls = arrays.nulls();
    long[] sizes = new long[size];
    for (int row = 0; row < size; row++) {
      sizes[row] = nulls != null && nulls[row] ? -1 : arrays.lengths()[row];
    }
    return LongVector.of(sizes);
  }

  /// For each row, the position of the first element that equals its value. NULL is never found.
  private static int[] find(DataType type, ArrayVector arrays, Vector sought) {
    FlatVector values = sought.flatten();
    boolean[] nulls = values.nulls();
    RowOrder order = RowOrder.between(type, arrays.elements().base(), values.withNulls(null));
    int[] found = new int[arrays.size()];
    for (int row = 0; row < found.length; row++) {
      int position = arrays.starts()[row];
      int end = nulls != null && nulls[row] ? position : position + arrays.lengths()[row];
      while (position < end && !order.equal(position, row)) {
        position++;
      }
      found[row] = position < end ? position : Rows.NONE;
    }
    return found;
  }
}
