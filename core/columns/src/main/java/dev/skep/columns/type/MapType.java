package dev.skep.columns.type;

import java.util.List;

/// Held as an array of [#entry] structs, in insertion order, with no key twice.
public record MapType(DataType key, DataType value) implements DataType {
  public StructType entry() {
    return new StructType(List.of(new Field("key", key), new Field("value", value)));
  }

  @Override
  public Layout layout() {
    return Layout.ARRAY;
  }

  @Override
  public String toString() {
    return "map<" + key + "," + value + ">";
  }
}
