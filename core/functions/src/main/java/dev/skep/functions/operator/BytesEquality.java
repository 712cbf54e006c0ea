package dev.skep.functions.operator;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Bodies.*;
import dev.skep.functions.kernel.Kernel;
import org.jspecify.annotations.Nullable;

/// `=` and `<>` on text and binary. Length and the first eight bytes decide most rows.
final class BytesEquality implements Kernel {
  private final boolean wanted;
  private final Kernel general;
  private @Nullable FlatVector constant;
  private Kernel againstConstant;

  private BytesEquality(boolean wanted) {
    this.wanted = wanted;
    this.general = Kernel.loop(TwoBytesTest.class, (a, b) -> matches(a, prefix(b), b) == wanted);
    this.againstConstant = general;
  }

  static Kernel kernel(boolean wanted) {
    return new BytesEquality(wanted);
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    Vector[] ordered = constantLast(arguments);
    return kernelFor(ordered[1]).apply(ordered, size);
  }

  @Override
  public int select(Vector[] arguments, int size, int[] rows) {
    Vector[] ordered = constantLast(arguments);
    return kernelFor(ordered[1]).select(ordered, size, rows);
  }

  private static Vector[] constantLast(Vector[] arguments) {
    return arguments[0] instanceof ConstantVector
        ? new Vector[] {arguments[1], arguments[0]}
        : arguments;
  }

  @SuppressWarnings("ReferenceEquality")
  private Kernel kernelFor(Vector right) {
    if (!(right instanceof ConstantVector) || right.isNull(0)) {
      return general;
    }
    if (right.base() != constant) {
      constant = right.base();
      Bytes expected = right.getBytes(0, new Bytes());
      long prefix = prefix(expected);
      againstConstant =
          Kernel.loop(BytesTest.class, value -> matches(value, prefix, expected) == wanted);
    }
    return againstConstant;
  }

  private static boolean matches(Bytes value, long prefix, Bytes expected) {
    return value.length() == expected.length()
        && prefix(value) == prefix
        && (value.length() <= Long.BYTES || value.contentEquals(expected));
  }

  private static long prefix(Bytes value) {
    return Bytes.partialWord(value.data(), value.start(), Math.min(value.length(), Long.BYTES));
  }
}
