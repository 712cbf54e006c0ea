package dev.skep.functions.collection;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.text.ValuePrinter;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// The functions that add to an array, take from it, or make text of it.
final class ArrayEdits {
  private ArrayEdits() {}

  static BoundScalar append(CallSite call) {
    DataType element = CollectionFunctions.elementBesideValue(call);
    ArrayType type = new ArrayType(element);
    Kernel kernel =
        (arguments, size) ->
            concatenate(
                element, Elements.readable(arguments[0]), Elements.inRowsOf(1, arguments[1], size));
    return BoundScalar.nullAware(List.of(type, element), type, () -> kernel);
  }

  static BoundScalar remove(CallSite call) {
    DataType element = CollectionFunctions.elementBesideValue(call);
    ArrayType type = new ArrayType(element);
    Kernel kernel =
        (arguments, size) -> {
          ArrayVector arrays = Elements.compact(arguments[0]);
          RowOrder order =
              RowOrder.between(element, arrays.elements().base(), arguments[1].flatten());
          boolean[] kept = new boolean[arrays.elements().size()];
          for (int row = 0; row < size; row++) {
            int end = arrays.starts()[row] + arrays.lengths()[row];
            for (int position = arrays.starts()[row]; position < end; position++) {
              kept[position] = !order.equal(position, row);
            }
          }
          return Elements.filter(arrays, kept).withNulls(Elements.eitherNull(arrays, arguments[1]));
        };
    return BoundScalar.strict(List.of(type, element), type, () -> kernel);
  }

  static BoundScalar compact(CallSite call) {
    List<DataType> parameters = Parameters.of(call, 1, Parameters::array);
    Kernel kernel =
        (arguments, _) -> {
          ArrayVector arrays = Elements.compact(arguments[0]);
          boolean[] kept = new boolean[arrays.elements().size()];
          for (int position = 0; position < kept.length; position++) {
            kept[position] = !arrays.elements().isNull(position);
          }
          return Elements.filter(arrays, kept);
        };
    return BoundScalar.strict(parameters, call.type(0), () -> kernel);
  }

  static BoundScalar slice(CallSite call) {
    List<DataType> parameters =
        Parameters.of(call, 3, Parameters::array, Parameters::integral, Parameters::integral);
    return BoundScalar.strict(parameters, call.type(0), () -> ArrayEdits::slices);
  }

  static BoundScalar join(CallSite call) {
    List<DataType> parameters =
        Parameters.of(call, 2, Parameters::array, Parameters::onlyText, Parameters::onlyText);
    DataType element = Parameters.array(call, 0).element();
    return BoundScalar.strict(
        parameters,
        Primitive.STRING,
        () ->
            Kernel.strictRows(
                Primitive.STRING, joiner(ValuePrinter.of(element, call.context().zone()))));
  }

  /// Each row's elements of the one and then the other, as compact arrays; NULL if either is.
  static ArrayVector concatenate(DataType element, ArrayVector first, ArrayVector second) {
    int size = first.size();
    int[] starts = new int[size];
    int[] lengths = new int[size];
    long total = 0;
    for (int row = 0; row < size; row++) {
      starts[row] = (int) total;
      lengths[row] = first.lengths()[row] + second.lengths()[row];
      total += lengths[row];
    }
    int[] positions = new int[Capacity.grow(0, total)];
    int secondOffset = first.elements().size();
    int count = 0;
    for (int row = 0; row < size; row++) {
      for (int i = 0; i < first.lengths()[row]; i++) {
        positions[count++] = first.starts()[row] + i;
      }
      for (int i = 0; i < second.lengths()[row]; i++) {
        positions[count++] = secondOffset + second.starts()[row] + i;
      }
    }
    FlatVector all = Elements.concatenate(element, List.of(first.elements(), second.elements()));
    return new ArrayVector(
        size, starts, lengths, all.select(positions, count), Elements.eitherNull(first, second));
  }

  private static Vector slices(Vector[] arguments, int size) {
    ArrayVector arrays = (ArrayVector) arguments[0].flatten();
    long[] from = ((LongVector) arguments[1].flatten()).values();
    long[] wanted = ((LongVector) arguments[2].flatten()).values();
    int[] starts = new int[size];
    int[] lengths = new int[size];
    for (int row = 0; row < size; row++) {
      if (from[row] >= 0 && wanted[row] >= 0 && wanted[row] <= arrays.lengths()[row] - from[row]) {
        starts[row] = arrays.starts()[row] + (int) from[row];
        lengths[row] = (int) wanted[row];
      }
    }
    ArrayVector slices =
        new ArrayVector(
            size, starts, lengths, arrays.elements(), Elements.eitherNull(arrays, arguments[1]));
    return slices.withNulls(Elements.eitherNull(slices, arguments[2]));
  }

  private static Kernel.RowBody joiner(ValuePrinter printer) {
    Bytes view = new Bytes();
    return (arguments, row, builder) -> {
      BytesBuilder out = (BytesBuilder) builder;
      ArrayVector arrays = (ArrayVector) arguments[0].base();
      int start = arrays.starts()[arguments[0].index(row)];
      int end = start + arrays.lengths()[arguments[0].index(row)];
      boolean isFirst = true;
      for (int position = start; position < end; position++) {
        boolean isNull = arrays.elements().isNull(position);
        if (isNull && arguments.length < 3) {
          continue;
        }
        if (!isFirst) {
          out.write(arguments[1].getBytes(row, view));
        }
        isFirst = false;
        if (isNull) {
          out.write(arguments[2].getBytes(row, view));
        } else {
          printer.write(arrays.elements(), position, out);
        }
      }
      if (start == end) {
        out.appendNull();
      } else {
        out.endValue();
      }
    };
  }
}
