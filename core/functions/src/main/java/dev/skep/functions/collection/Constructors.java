package dev.skep.functions.collection;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/// The functions that make arrays, maps, structs and unions.
public final class Constructors implements FunctionFamily {
  @Override
  public String title() {
    return "Nested values";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of("array", "array(element, ...)", "An array of the arguments."),
            Constructors::array),
        new Scalar(
            Help.of(
                "map",
                "map(key, value, ...)",
                "A map of the pairs. A key that is given twice keeps its last value."),
            Constructors::map),
        new Scalar(
            Help.of(
                "struct", "struct(value, ...)", "A struct with the fields col1, col2 and so on."),
            call -> struct(call, StructType.anonymous(call.types()), 1)),
        new Scalar(
            Help.of(
                "named_struct",
                "named_struct(name, value, ...)",
                "A struct whose fields have the given constant names."),
            Constructors::namedStruct),
        new Scalar(
            Help.of(
                "create_union",
                "create_union(tag, value, ...)",
                "A union of the values' types that holds the one at `tag`, from 0."),
            Unions::create),
        new Scalar(
            Help.of(
                "extract_union",
                "extract_union(value[, tag])",
                "What a union holds if it has the constant `tag`, or else NULL. With no tag, each union in the value becomes a struct with the fields tag_0, tag_1 and so on."),
            Unions::extract),
        asKind("toarray", "an array", new ArrayType(Primitive.STRING)),
        asKind("tomap", "a map", new MapType(Primitive.STRING, Primitive.STRING)),
        asKind("tostruct", "a struct", StructType.anonymous(List.of(Primitive.STRING))));
  }

  private static Scalar asKind(String name, String kind, DataType ofNull) {
    Parameters.Rule rule =
        (call, index) -> {
          DataType type = call.type(index) == Primitive.VOID ? ofNull : call.type(index);
          if (type.getClass() != ofNull.getClass()) {
            throw Parameters.mustBe(call, index, kind + " or NULL");
          }
          return type;
        };
    return new Scalar(
        Help.of(
            name,
            name + "(value)",
            "The value, which must be %s. A bare NULL gets the type `%s`.".formatted(kind, ofNull)),
        call -> {
          List<DataType> parameters = Parameters.of(call, 1, rule);
          return BoundScalar.strict(parameters, parameters.getFirst(), () -> Kernel.FIRST_ARGUMENT);
        });
  }

  private static BoundScalar array(CallSite call) {
    DataType element = common(call, call.types(), "elements");
    Kernel kernel =
        (arguments, size) ->
            Elements.inRowsOf(
                arguments.length, Elements.interleave(element, List.of(arguments), size), size);
    return BoundScalar.nullAware(
        Collections.nCopies(call.arity(), element), new ArrayType(element), () -> kernel);
  }

  private static BoundScalar map(CallSite call) {
    requirePairs(call, "keys");
    DataType key = common(call, everyNth(call.types(), 0, 2), "keys");
    DataType value = common(call, everyNth(call.types(), 1, 2), "values");
    if (key.isNested()) {
      throw call.wrong("a key must be a primitive value");
    }
    List<CallSite.Argument> keys = everyNth(call.arguments(), 0, 2);
    boolean keysDiffer =
        keys.size() == 1
            || (key.layout() != Layout.DOUBLE
                && keys.stream().allMatch(one -> one.isConstant() && one.type().equals(key))
                && Set.copyOf(keys).size() == keys.size());
    Kernel kernel =
        (arguments, size) -> {
          Vector allKeys = Elements.interleave(key, everyNth(List.of(arguments), 0, 2), size);
          Vector values = Elements.interleave(value, everyNth(List.of(arguments), 1, 2), size);
          StructVector entries = new StructVector(allKeys.size(), List.of(allKeys, values), null);
          ArrayVector maps = Elements.inRowsOf(arguments.length / 2, entries, size);
          return keysDiffer ? maps : MapKeys.withoutRepeats(key, maps);
        };
    return BoundScalar.nullAware(
        Parameters.each(call, (_, index) -> index % 2 == 0 ? key : value),
        new MapType(key, value),
        () -> kernel);
  }

  private static BoundScalar namedStruct(CallSite call) {
    requirePairs(call, "names");
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < call.arity(); i += 2) {
      String name = Parameters.constant(call, i, String.class, "a constant field name");
      fields.add(new Field(name.toLowerCase(Locale.ROOT), call.type(i + 1)));
    }
    return struct(call, new StructType(fields), 2);
  }

  /// @param step how many arguments each field has, its value being the last
  private static BoundScalar struct(CallSite call, StructType type, int step) {
    Kernel kernel =
        (arguments, size) ->
            new StructVector(size, everyNth(List.of(arguments), step - 1, step), null);
    return BoundScalar.nullAware(call.types(), type, () -> kernel);
  }

  /// As in Hive, nothing but bare NULLs makes strings.
  private static DataType common(CallSite call, List<DataType> types, String what) {
    DataType common =
        Coercions.common(types)
            .orElseThrow(() -> call.wrong("the " + what + " have no common type"));
    return common == Primitive.VOID ? Primitive.STRING : common;
  }

  private static void requirePairs(CallSite call, String first) {
    if (call.arity() % 2 != 0) {
      throw call.wrong(first + " and values must come in pairs");
    }
  }

  static <T> List<T> everyNth(List<T> all, int first, int step) {
    return IntStream.iterate(first, i -> i < all.size(), i -> i + step).mapToObj(all::get).toList();
  }
}
