package dev.skep.planner.bind.scalar;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.Suggestions;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.StructType;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.hiveql.tree.Identifier;
import java.util.List;

/// Reads the fields of structs.
public final class Members {
  private Members() {}

  /// A struct's field, or for an array of structs, the array of that field of each.
  public static Expression named(Calls calls, Expression value, Identifier field) {
    return switch (value.type()) {
      case StructType struct -> field(calls, value, position(struct, field));
      case ArrayType(StructType struct) ->
          calls.call("$field_of_each", value, Calls.integer(position(struct, field)));
      default ->
          throw Errors.at(
              field.position(),
              ErrorCode.TYPE_MISMATCH,
              "Cannot read the field '%s' of a value of type %s; only structs and arrays of structs have fields"
                  .formatted(field, value.type()));
    };
  }

  static Expression field(Calls calls, Expression struct, int position) {
    Expression access = new Expression.FieldAccess(struct, position);
    return struct instanceof Literal(_, List<?> values)
        ? new Literal(access.type(), values.get(position))
        : calls.fold(access);
  }

  private static int position(StructType struct, Identifier field) {
    List<String> names = struct.fields().stream().map(Field::name).toList();
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).equalsIgnoreCase(field.text())) {
        return i;
      }
    }
    throw Errors.at(
        field.position(),
        ErrorCode.COLUMN_NOT_FOUND,
        "No field '" + field + "' in " + struct + Suggestions.didYouMean(field.text(), names));
  }
}
