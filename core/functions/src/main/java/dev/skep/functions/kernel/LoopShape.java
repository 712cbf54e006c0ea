package dev.skep.functions.kernel;

import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.Wide;

/// All that a generated loop is specialised for, besides its body, packed so that finding a loop
/// allocates little.
///
/// @param bits whether the loop selects, then four bits for each argument
record LoopShape(long bits) {
  private static final int BITS_PER_ARGUMENT = 4;
  private static final int CONSTANT = 1;
  private static final int INDEXED = 2;
  private static final int NULLABLE = 4;
  private static final int EXTENDED = 8;

  static LoopShape of(Signature signature, Vector[] arguments, boolean selects) {
    long bits = selects ? 1 : 0;
    for (int i = 0; i < signature.arguments().size(); i++) {
      Vector argument = arguments[i];
      long flags =
          switch (argument) {
            case ConstantVector _ -> CONSTANT;
            case DictionaryVector _ -> INDEXED | (argument.mayHaveNulls() ? NULLABLE : 0);
            case FlatVector _ -> argument.mayHaveNulls() ? NULLABLE : 0;
          };
      if (signature.arguments().get(i) == Wide.class
          && ((LongVector) argument.base()).extensions() != null) {
        flags |= EXTENDED;
      }
      bits |= flags << (1 + i * BITS_PER_ARGUMENT);
    }
    return new LoopShape(bits);
  }

  boolean selects() {
    return (bits & 1) != 0;
  }

  boolean isConstant(int argument) {
    return has(argument, CONSTANT);
  }

  boolean isIndexed(int argument) {
    return has(argument, INDEXED);
  }

  boolean isNullable(int argument) {
    return has(argument, NULLABLE);
  }

  boolean isExtended(int argument) {
    return has(argument, EXTENDED);
  }

  boolean anyNullable() {
    // The flag's bit for each of the fifteen arguments that fit.
    return (bits & ((0x111111111111111L * NULLABLE) << 1)) != 0;
  }

  private boolean has(int argument, int flag) {
    return ((bits >>> (1 + argument * BITS_PER_ARGUMENT)) & flag) != 0;
  }
}
