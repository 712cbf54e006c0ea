package dev.skep.engine.evaluate;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;

/// Puts one vector together from pieces that each cover some of its rows.
final class Patchwork {
  private final VectorBuilder values;
  private final int[] positions;

  Patchwork(DataType type, int size) {
    values = VectorBuilder.of(type, 0);
    positions = new int[size];
  }

  /// Gives row `rows[i]` the value `i` of the piece.
  void put(int[] rows, Vector piece) {
    int first = values.size();
    int step = piece instanceof ConstantVector ? 0 : 1;
    values.appendAll(step == 0 ? piece.slice(0, 1) : piece);
    for (int i = 0; i < piece.size(); i++) {
      positions[rows[i]] = first + i * step;
    }
  }

  Vector build() {
    return new DictionaryVector(positions.length, positions, values.build());
  }
}
