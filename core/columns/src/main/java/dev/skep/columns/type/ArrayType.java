package dev.skep.columns.type;

public record ArrayType(DataType element) implements DataType {
  @Override
  public Layout layout() {
    return Layout.ARRAY;
  }

  @Override
  public String toString() {
    return "array<" + element + ">";
  }
}
