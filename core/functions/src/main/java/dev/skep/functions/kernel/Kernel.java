package dev.skep.functions.kernel;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import java.util.Arrays;

/// A scalar function's work on one batch, for one thread.
@FunctionalInterface
public interface Kernel {
  /// Gives its first argument as it is.
  Kernel FIRST_ARGUMENT = (arguments, _) -> arguments[0];

  /// @param arguments of the function's parameter types, in any encoding; the array is not kept
  Vector apply(Vector[] arguments, int size);

  /// For a BOOLEAN function: puts the rows where it is true into `rows`, ascending, and gives their
  /// number.
  default int select(Vector[] arguments, int size, int[] rows) {
    return selectTrue(apply(arguments, size), rows);
  }

  /// Gives this kernel's result to `next`, as its only argument.
  default Kernel andThen(Kernel next) {
    return (arguments, size) -> next.apply(new Vector[] {apply(arguments, size)}, size);
  }

  /// Hides from `kernel` all arguments but the first, and so their NULLs.
  static Kernel onFirst(Kernel kernel) {
    return FIRST_ARGUMENT.andThen(kernel);
  }

  /// Supplies the one value of `fallback` as the last argument of a call that has only `required`.
  static Kernel withDefault(int required, FlatVector fallback, Kernel kernel) {
    return (arguments, size) -> {
      if (arguments.length > required) {
        return kernel.apply(arguments, size);
      }
      Vector[] all = Arrays.copyOf(arguments, required + 1);
      all[required] = new ConstantVector(size, fallback);
      return kernel.apply(all, size);
    };
  }

  /// A strict function, from its body for one value. The loops around it are generated.
  ///
  /// `shape` is a public functional interface, such as those in [Bodies]. Its method takes, for
  /// each argument, a `long`, `int`, `boolean`, `double`, `Bytes` or `Wide`. It either returns a
  /// `long`, `int`, `boolean` or `double`, or is `void` and takes last a `LongBuilder`,
  /// `DoubleBuilder` or `BytesBuilder`, to which it appends exactly one value or NULL. Arguments
  /// beyond those that it takes are ignored, which suits constants that the body has built in. The
  /// body never sees a NULL.
  ///
  /// Loops are made for each class of body, so the JIT compiler inlines it. A body that calls a
  /// lambda which differs from function to function gives that up.
  static <T> Kernel loop(Class<T> shape, T body) {
    return new LoopKernel(shape, body);
  }

  /// A function of any number of arguments of any type, from a body that reads one row of them and
  /// appends exactly one value or NULL. The body is not called for a row in which an argument is
  /// NULL.
  static Kernel strictRows(DataType result, RowBody body) {
    return rows(
        result,
        (arguments, row, out) -> {
          for (Vector argument : arguments) {
            if (argument.isNull(row)) {
              out.appendNull();
              return;
            }
          }
          body.apply(arguments, row, out);
        });
  }

  /// Like [#strictRows], but the body sees NULLs too.
  static Kernel rows(DataType result, RowBody body) {
    return (arguments, size) -> {
      VectorBuilder out = VectorBuilder.of(result, size);
      for (int row = 0; row < size; row++) {
        body.apply(arguments, row, out);
      }
      return out.build();
    };
  }

  /// Puts the rows where a BOOLEAN vector is true into `rows`, ascending, and gives their number.
  static int selectTrue(Vector booleans, int[] rows) {
    return TruthTest.KERNEL.select(new Vector[] {booleans}, booleans.size(), rows);
  }

  @FunctionalInterface
  interface RowBody {
    void apply(Vector[] arguments, int row, VectorBuilder out);
  }
}
