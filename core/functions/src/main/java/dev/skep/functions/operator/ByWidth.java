package dev.skep.functions.operator;

import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;

/// Runs the plain kernel for batches whose arguments have no extension words.
public record ByWidth(Kernel narrow, Kernel wide) implements Kernel {
  static boolean isNarrow(Vector[] arguments) {
    for (Vector argument : arguments) {
      if (((LongVector) argument.base()).extensions() != null) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    return (isNarrow(arguments) ? narrow : wide).apply(arguments, size);
  }

  @Override
  public int select(Vector[] arguments, int size, int[] rows) {
    return (isNarrow(arguments) ? narrow : wide).select(arguments, size, rows);
  }
}
