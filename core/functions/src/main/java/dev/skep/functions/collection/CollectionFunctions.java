package dev.skep.functions.collection;

import dev.skep.columns.type.DataType;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// The functions that read and change arrays and maps.
public final class CollectionFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Arrays and maps";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "index",
                "index(collection, key)",
                "An array's element at a position from 0, or a map's value for a key; NULL if there is none. Also written `collection[key]`."),
            Lookups::index),
        new Scalar(
            Help.of(
                "size", "size(collection)", "The number of elements or entries, or -1 for NULL."),
            Lookups::size),
        new Scalar(
            Help.of("map_keys", "map_keys(map)", "The keys, in the map's order; none for NULL."),
            call -> Lookups.entries(call, 0)),
        new Scalar(
            Help.of(
                "map_values", "map_values(map)", "The values, in the map's order; none for NULL."),
            call -> Lookups.entries(call, 1)),
        new Scalar(
            Help.of(
                "array_contains",
                "array_contains(array, value)",
                "Whether the value is an element. False if either argument is NULL."),
            Lookups::contains),
        new Scalar(
            Help.of(
                "array_position",
                "array_position(array, value)",
                "Where the value first comes, from 1, or 0 if it does not."),
            Lookups::position),
        new Scalar(
            Help.of("array_min", "array_min(array)", "The least element that is not NULL."),
            call -> Ordering.extreme(call, -1)),
        new Scalar(
            Help.of("array_max", "array_max(array)", "The greatest element that is not NULL."),
            call -> Ordering.extreme(call, 1)),
        new Scalar(
            Help.of(
                "sort_array", "sort_array(array)", "The elements in ascending order, NULL first."),
            Ordering::sort),
        new Scalar(
            Help.of(
                "sort_array_by",
                "sort_array_by(structs, field, ...[, 'ASC' | 'DESC'])",
                "The structs in the order of the named fields. Ties keep their order."),
            Ordering::sortBy),
        new Scalar(
            Help.of(
                "array_distinct",
                "array_distinct(array)",
                "Each element once, where it first comes."),
            ArraySets::distinct),
        new Scalar(
            Help.of(
                "array_union", "array_union(a, b)", "The elements of `a` and then `b`, each once."),
            call -> ArraySets.bind(call, ArraySets.Rule.EITHER)),
        new Scalar(
            Help.of(
                "array_intersect",
                "array_intersect(a, b)",
                "The elements of `a` that are in `b`, each once."),
            call -> ArraySets.bind(call, ArraySets.Rule.BOTH)),
        new Scalar(
            Help.of(
                "array_except",
                "array_except(a, b)",
                "The elements of `a` that are not in `b`, each once."),
            call -> ArraySets.bind(call, ArraySets.Rule.FIRST_ONLY)),
        new Scalar(
            Help.of(
                "array_append",
                "array_append(array, value)",
                "The array with the value at its end."),
            ArrayEdits::append),
        new Scalar(
            Help.of(
                "array_remove",
                "array_remove(array, value)",
                "The elements that differ from the value."),
            ArrayEdits::remove),
        new Scalar(
            Help.of("array_compact", "array_compact(array)", "The elements that are not NULL."),
            ArrayEdits::compact),
        new Scalar(
            Help.of(
                "array_slice",
                "array_slice(array, start, length)",
                "`length` elements from the position `start`, counted from 0; none unless the array has them all."),
            ArrayEdits::slice),
        new Scalar(
            Help.of(
                "array_join",
                "array_join(array, separator[, null_text])",
                "The elements as text with the separator between them, or NULL for an empty array. NULL elements are left out unless `null_text` is given."),
            ArrayEdits::join));
  }

  /// The type in which the first argument's elements meet another type. Numbers and text do not
  /// mix.
  static DataType elementBeside(CallSite call, DataType other) {
    return Coercions.forUnion(Parameters.array(call, 0).element(), other)
        .orElseThrow(() -> call.wrong("the array's elements cannot be compared with " + other));
  }

  /// The element type of a call with an array and a value.
  static DataType elementBesideValue(CallSite call) {
    call.requireArity(2);
    return elementBeside(call, call.type(1));
  }
}
