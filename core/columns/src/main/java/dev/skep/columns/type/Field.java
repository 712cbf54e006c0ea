package dev.skep.columns.type;

import java.io.Serializable;
import java.util.List;

/// A column of a table or result, or a member of a struct.
public record Field(String name, DataType type) implements Serializable {
  public static List<DataType> types(List<Field> fields) {
    return fields.stream().map(Field::type).toList();
  }
}
