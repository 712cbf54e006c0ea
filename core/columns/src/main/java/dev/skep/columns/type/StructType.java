package dev.skep.columns.type;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

public record StructType(List<Field> fields) implements DataType {
  public StructType {
    fields = List.copyOf(fields);
  }

  /// A struct whose fields are named `col1`, `col2` and so on, as Hive's `struct()` names them.
  public static StructType anonymous(List<DataType> types) {
    return new StructType(
        IntStream.range(0, types.size())
            .mapToObj(i -> new Field("col" + (i + 1), types.get(i)))
            .toList());
  }

  public List<DataType> types() {
    return Field.types(fields);
  }

  @Override
  public Layout layout() {
    return Layout.STRUCT;
  }

  @Override
  public String toString() {
    return fields.stream()
        .map(field -> field.name() + ":" + field.type())
        .collect(Collectors.joining(",", "struct<", ">"));
  }
}
