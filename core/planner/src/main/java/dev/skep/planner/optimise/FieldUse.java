package dev.skep.planner.optimise;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Which parts of a value are read. For an array it speaks of the elements.
///
/// @param fields of a struct that is not read whole, by position
record FieldUse(boolean isWhole, Map<Integer, FieldUse> fields) {
  static final FieldUse WHOLE = new FieldUse(true, Map.of());

  /// Only whether the value is NULL, and an array's length.
  static final FieldUse SHAPE = new FieldUse(false, Map.of());

  /// The use of a struct whose field at a position is used so.
  FieldUse asField(int position) {
    return new FieldUse(false, Map.of(position, this));
  }

  FieldUse and(FieldUse other) {
    if (isWhole || other.isWhole) {
      return WHOLE;
    }
    Map<Integer, FieldUse> both = new HashMap<>(fields);
    other.fields.forEach((position, use) -> both.merge(position, use, FieldUse::and));
    return new FieldUse(false, both);
  }

  /// The type with VOID for each field that is not read.
  DataType narrow(DataType type) {
    if (!isWhole && type instanceof ArrayType array) {
      return new ArrayType(narrow(array.element()));
    }
    if (isWhole || !(type instanceof StructType struct)) {
      return type;
    }
    List<Field> narrowed = new ArrayList<>();
    for (Field field : struct.fields()) {
      FieldUse use = fields.get(narrowed.size());
      narrowed.add(
          new Field(field.name(), use == null ? Primitive.VOID : use.narrow(field.type())));
    }
    return new StructType(narrowed);
  }
}
