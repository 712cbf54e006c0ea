package dev.skep.columns.type;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// Held as the struct [#storage]: a tag from zero, then one field for each alternative, NULL unless
/// it is the tag's.
public record UnionType(List<DataType> alternatives) implements DataType {
  public UnionType {
    alternatives = List.copyOf(alternatives);
  }

  public StructType storage() {
    List<DataType> types = new ArrayList<>(alternatives);
    types.addFirst(Primitive.TINYINT);
    return StructType.anonymous(types);
  }

  @Override
  public Layout layout() {
    return Layout.STRUCT;
  }

  @Override
  public String toString() {
    return alternatives.stream()
        .map(DataType::toString)
        .collect(Collectors.joining(",", "uniontype<", ">"));
  }
}
