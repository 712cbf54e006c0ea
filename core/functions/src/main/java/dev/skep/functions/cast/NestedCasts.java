package dev.skep.functions.cast;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.MapType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.collection.MapKeys;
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
    List<DataType> sources = from.members();
    List<DataType> targets = to.members();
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
      ArrayVector array = ((ArrayVector) arguments[0].flatten()).compact();
      Vector[] elements = {array.elements()};
      ArrayVector cast = array.withElements(members.getFirst().apply(elements, elements[0].size()));
      return keysMayMeet ? MapKeys.withoutRepeats(((MapType) to).key(), cast) : cast;
    };
  }

  private static boolean allMembers(
      DataType from, DataType to, BiPredicate<DataType, DataType> test) {
    List<DataType> sources = from.members();
    List<DataType> targets = to.members();
    return from.getClass() == to.getClass()
        && sources.size() == targets.size()
        && IntStream.range(0, sources.size())
            .allMatch(i -> test.test(sources.get(i), targets.get(i)));
  }
}
