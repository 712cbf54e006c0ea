package dev.skep.functions.collection;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Makes unions and takes them apart.
final class Unions {
  private Unions() {}

  static BoundScalar create(CallSite call) {
    call.requireArity(2, Byte.MAX_VALUE + 1);
    List<DataType> parameters = new ArrayList<>(call.types());
    parameters.set(0, Parameters.integral(call, 0));
    UnionType type = new UnionType(parameters.subList(1, parameters.size()));
    return BoundScalar.nullAware(parameters, type, () -> Unions::assemble);
  }

  static BoundScalar extract(CallSite call) {
    List<DataType> parameters = Parameters.of(call, 1, Parameters::any, Parameters::integral);
    DataType type = call.type(0);
    if (call.arity() == 1) {
      if (asStructs(type).equals(type)) {
        throw Parameters.mustBe(call, 0, "a union, or hold one");
      }
      Kernel kernel = (arguments, _) -> withoutTags(type, arguments[0]);
      return BoundScalar.strict(parameters, asStructs(type), () -> kernel);
    }
    if (!(type instanceof UnionType union)) {
      throw Parameters.mustBe(call, 0, "a union");
    }
    long tag = Parameters.constant(call, 1, Long.class, "a constant tag");
    if (tag < 0 || tag >= union.alternatives().size()) {
      throw Parameters.mustBe(call, 1, "from 0 to " + (union.alternatives().size() - 1));
    }
    Kernel kernel =
        (arguments, _) -> ((StructVector) arguments[0].flatten()).project((int) tag + 1);
    return BoundScalar.strict(parameters, union.alternatives().get((int) tag), () -> kernel);
  }

  private static Vector assemble(Vector[] arguments, int size) {
    FlatVector tags = arguments[0].flatten();
    int alternatives = arguments.length - 1;
    for (int row = 0; row < size; row++) {
      if (!tags.isNull(row) && (tags.getLong(row) < 0 || tags.getLong(row) >= alternatives)) {
        throw new SkepException(
            ErrorCode.INVALID_VALUE,
            "create_union got the tag %d; it must be from 0 to %d"
                .formatted(tags.getLong(row), alternatives - 1));
      }
    }
    List<Vector> fields = new ArrayList<>(List.of(tags));
    for (int tag = 0; tag < alternatives; tag++) {
      FlatVector values = arguments[tag + 1].flatten();
      boolean[] nulls = new boolean[size];
      for (int row = 0; row < size; row++) {
        nulls[row] = tags.getLong(row) != tag || values.isNull(row);
      }
      fields.add(values.withNulls(nulls));
    }
    return new StructVector(size, fields, tags.nulls());
  }

  private static DataType asStructs(DataType type) {
    return switch (type) {
      case ArrayType array -> new ArrayType(asStructs(array.element()));
      case MapType map -> new MapType(map.key(), asStructs(map.value()));
      case StructType struct ->
          new StructType(
              struct.fields().stream()
                  .map(field -> new Field(field.name(), asStructs(field.type())))
                  .toList());
      case UnionType(List<DataType> alternatives) ->
          new StructType(
              IntStream.range(0, alternatives.size())
                  .mapToObj(tag -> new Field("tag_" + tag, asStructs(alternatives.get(tag))))
                  .toList());
      case Primitive _, DecimalType _, CharType _, VarcharType _ -> type;
    };
  }

  private static Vector withoutTags(DataType type, Vector values) {
    return switch (type) {
      case ArrayType array -> inElements(array.element(), values);
      case MapType map -> inElements(map.entry(), values);
      case StructType struct -> inFields(struct.types(), values, 0);
      case UnionType union -> inFields(union.alternatives(), values, 1);
      case Primitive _, DecimalType _, CharType _, VarcharType _ -> values;
    };
  }

  private static Vector inElements(DataType element, Vector values) {
    ArrayVector arrays = Elements.compact(values);
    return arrays.withElements(withoutTags(element, arrays.elements()));
  }

  private static Vector inFields(List<DataType> types, Vector values, int firstField) {
    StructVector structs = (StructVector) values.flatten();
    List<Vector> fields =
        IntStream.range(0, types.size())
            .mapToObj(i -> withoutTags(types.get(i), structs.fields().get(firstField + i)))
            .toList();
    return new StructVector(structs.size(), fields, structs.nulls());
  }
}
