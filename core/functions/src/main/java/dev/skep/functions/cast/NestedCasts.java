package dev.skep.functions.cast;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.value.BytesIndex;
import dev.skep.columns.value.KeyEncoding;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/// Casts between arrays, maps, structs or unions of the same shape, member by member. The names of
/// a struct's fields do not matter.
final class NestedCasts {
  private NestedCasts() {}

  static boolean isAllowed(DataType from, DataType to) {
    return allMembers(from, to, Casts::isAllowed);
  }

  static boolean changesNothing(DataType from, DataType to) {
    return allMembers(from, to, Casts::changesNothing);
  }

  static Kernel kernel(DataType from, DataType to, FunctionContext context) {
    List<DataType> sources = members(from);
    List<DataType> targets = members(to);
    List<Kernel> members =
        IntStream.range(0, sources.size())
            .mapToObj(i -> Casts.kernel(sources.get(i), targets.get(i), context))
            .toList();
    if (from.layout() == Layout.STRUCT) {
      return (arguments, size) -> {
        StructVector struct = (StructVector) arguments[0].flatten();
        List<Vector> fields = new ArrayList<>(members.size());
        for (int i = 0; i < members.size(); i++) {
          fields.add(members.get(i).apply(new Vector[] {struct.fields().get(i)}, size));
        }
        return new StructVector(size, fields, struct.nulls());
      };
    }
    boolean keysMayMeet =
        from instanceof MapType source
            && to instanceof MapType target
            && !Casts.changesNothing(source.key(), target.key());
    return (arguments, _) -> {
      ArrayVector array = compact((ArrayVector) arguments[0].flatten());
      Vector[] elements = {array.elements()};
      ArrayVector cast = array.withElements(members.getFirst().apply(elements, elements[0].size()));
      return keysMayMeet ? withDistinctKeys(cast) : cast;
    };
  }

  /// Keeps only the elements that rows use, one after another: a few rows may share the elements of
  /// a large vector.
  private static ArrayVector compact(ArrayVector array) {
    int[] starts = new int[array.size()];
    int[] lengths = new int[array.size()];
    int count = 0;
    for (int row = 0; row < array.size(); row++) {
      starts[row] = count;
      lengths[row] = array.isNull(row) ? 0 : array.lengths()[row];
      count = Math.addExact(count, lengths[row]);
    }
    int[] used = new int[count];
    for (int row = 0; row < array.size(); row++) {
      for (int i = 0; i < lengths[row]; i++) {
        used[starts[row] + i] = array.starts()[row] + i;
      }
    }
    return new ArrayVector(
        array.size(), starts, lengths, array.elements().select(used, count), array.nulls());
  }

  /// Of the entries whose keys have become equal, the last one's value stays at the first's place.
  private static ArrayVector withDistinctKeys(ArrayVector maps) {
    StructVector entries = (StructVector) maps.elements().flatten();
    int[] starts = new int[maps.size()];
    int[] lengths = new int[maps.size()];
    int[] kept = new int[entries.size()];
    int count = 0;
    BytesBuilder key = new BytesBuilder(1);
    for (int row = 0; row < maps.size(); row++) {
      BytesIndex seen = new BytesIndex();
      for (int i = 0; i < maps.lengths()[row]; i++) {
        key.moveTo(0);
        KeyEncoding.write(entries.fields().getFirst(), maps.starts()[row] + i, key);
        kept[count + seen.add(key.reserve(0), 0, key.position())] = maps.starts()[row] + i;
      }
      starts[row] = count;
      lengths[row] = seen.size();
      count += seen.size();
    }
    return new ArrayVector(maps.size(), starts, lengths, entries.select(kept, count), maps.nulls());
  }

  private static boolean allMembers(
      DataType from, DataType to, BiPredicate<DataType, DataType> test) {
    List<DataType> sources = members(from);
    List<DataType> targets = members(to);
    return from.getClass() == to.getClass()
        && sources.size() == targets.size()
        && IntStream.range(0, sources.size())
            .allMatch(i -> test.test(sources.get(i), targets.get(i)));
  }

  private static List<DataType> members(DataType type) {
    return switch (type) {
      case ArrayType array -> List.of(array.element());
      case MapType map -> List.of(map.entry());
      case StructType struct -> struct.types();
      case UnionType union -> union.storage().types();
      case Primitive _, DecimalType _, CharType _, VarcharType _ -> List.of();
    };
  }
}
