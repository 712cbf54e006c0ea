package dev.skep.columns.value;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.util.List;

/// The one order of a type's values, shared by comparisons, sorting, `min` and `max`.
///
/// NaN equals itself and follows every number, and -0.0 equals 0.0. Maps go by their size and then
/// by their entries in the order of the keys.
@FunctionalInterface
public interface ValueOrder {
  /// Compares two rows, neither of them NULL. Safe to call from several threads.
  int compare(Vector left, int leftRow, Vector right, int rightRow);

  /// The order in which NULL comes first inside a nested value.
  static ValueOrder of(DataType type) {
    return of(type, true);
  }

  /// @param nullsFirst where NULL comes inside a nested value
  static ValueOrder of(DataType type, boolean nullsFirst) {
    return switch (type) {
      case DecimalType _ ->
          (left, i, right, j) ->
              compareWords(
                  left.getExtension(i), left.getLong(i), right.getExtension(j), right.getLong(j));
      case CharType _, VarcharType _ -> ValueOrder::compareBytes;
      case ArrayType array -> ofElements(ofMember(array.element(), nullsFirst));
      case MapType map -> ofEntries(of(map.key()).nullsFirst(), of(map.entry(), nullsFirst));
      case StructType _, UnionType _ ->
          ofFields(type.members().stream().map(field -> ofMember(field, nullsFirst)).toList());
      case Primitive _ ->
          switch (type.layout()) {
            case BYTES -> ValueOrder::compareBytes;
            case DOUBLE ->
                (left, i, right, j) -> compareDoubles(left.getDouble(i), right.getDouble(j));
            case LONG, ARRAY, STRUCT ->
                (left, i, right, j) ->
                    compareWords(
                        left.getLong(i),
                        left.getExtension(i),
                        right.getLong(j),
                        right.getExtension(j));
          };
    };
  }

  /// This order, extended to rows that may be NULL.
  default ValueOrder nullsFirst() {
    return withNulls(this, true);
  }

  static int compareDoubles(double left, double right) {
    return left == right ? 0 : Double.compare(left, right);
  }

  /// A word whose signed order, and equality, is that of [#compareDoubles].
  static long orderedBits(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  static double fromOrderedBits(long word) {
    return Double.longBitsToDouble(word ^ ((word >> 63) >>> 1));
  }

  /// Compares two-word values. A decimal's extension is its major word; a timestamp's is its minor
  /// one.
  static int compareWords(long leftMajor, long leftMinor, long rightMajor, long rightMinor) {
    return leftMajor != rightMajor
        ? Long.compare(leftMajor, rightMajor)
        : Long.compare(leftMinor, rightMinor);
  }

  private static int compareBytes(Vector left, int leftRow, Vector right, int rightRow) {
    return left.getBytes(leftRow, new Bytes()).compare(right.getBytes(rightRow, new Bytes()));
  }

  private static ValueOrder withNulls(ValueOrder order, boolean first) {
    return (left, i, right, j) ->
        left.isNull(i) || right.isNull(j)
            ? Boolean.compare(right.isNull(j) == first, left.isNull(i) == first)
            : order.compare(left, i, right, j);
  }

  private static ValueOrder ofMember(DataType type, boolean nullsFirst) {
    return withNulls(of(type, nullsFirst), nullsFirst);
  }

  private static ValueOrder ofEntries(ValueOrder keyOrder, ValueOrder entryOrder) {
    return (left, leftRow, right, rightRow) -> {
      ArrayVector a = (ArrayVector) left.base();
      ArrayVector b = (ArrayVector) right.base();
      int[] i = MapEntries.sortedPositions(a, left.index(leftRow), keyOrder);
      int[] j = MapEntries.sortedPositions(b, right.index(rightRow), keyOrder);
      int result = Integer.compare(i.length, j.length);
      for (int k = 0; k < i.length && result == 0; k++) {
        result = entryOrder.compare(a.elements(), i[k], b.elements(), j[k]);
      }
      return result;
    };
  }

  private static ValueOrder ofElements(ValueOrder order) {
    return (left, leftRow, right, rightRow) -> {
      ArrayVector a = (ArrayVector) left.base();
      ArrayVector b = (ArrayVector) right.base();
      int i = left.index(leftRow);
      int j = right.index(rightRow);
      for (int k = 0; k < Math.min(a.lengths()[i], b.lengths()[j]); k++) {
        int result =
            order.compare(a.elements(), a.starts()[i] + k, b.elements(), b.starts()[j] + k);
        if (result != 0) {
          return result;
        }
      }
      return Integer.compare(a.lengths()[i], b.lengths()[j]);
    };
  }

  private static ValueOrder ofFields(List<ValueOrder> orders) {
    return (left, leftRow, right, rightRow) -> {
      List<Vector> a = ((StructVector) left.base()).fields();
      List<Vector> b = ((StructVector) right.base()).fields();
      for (int k = 0; k < orders.size(); k++) {
        int result =
            orders.get(k).compare(a.get(k), left.index(leftRow), b.get(k), right.index(rightRow));
        if (result != 0) {
          return result;
        }
      }
      return 0;
    };
  }
}
