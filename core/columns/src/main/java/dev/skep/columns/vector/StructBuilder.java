package dev.skep.columns.vector;

import java.util.List;

/// Builds structs, unions and map entries: append once to every [#field], then call [#endValue].
public final class StructBuilder extends VectorBuilder {
  private final List<VectorBuilder> fields;

  StructBuilder(List<VectorBuilder> fields, int expectedRows) {
    super(expectedRows);
    this.fields = fields;
  }

  public VectorBuilder field(int index) {
    return fields.get(index);
  }

  public void endValue() {
    makeRoom(1);
    size++;
  }

  @Override
  public StructVector build() {
    return new StructVector(
        size, fields.stream().<Vector>map(VectorBuilder::build).toList(), nulls);
  }

  @Override
  void appendFiller() {
    fields.forEach(VectorBuilder::appendNull);
    endValue();
  }

  @Override
  void appendPresent(FlatVector source, int row) {
    List<Vector> values = ((StructVector) source).fields();
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).appendFrom(values.get(i), row);
    }
    endValue();
  }

  @Override
  void resize(int rows) {
    // The fields grow by themselves.
  }
}
