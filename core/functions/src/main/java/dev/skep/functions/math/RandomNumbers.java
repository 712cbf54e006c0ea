package dev.skep.functions.math;

import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/// `rand`. With a seed, each thread draws the sequence of `java.util.Random`, as each of Hive's
/// tasks does.
final class RandomNumbers implements Kernel {
  private @Nullable RandomGenerator generator;

  private RandomNumbers() {}

  static BoundScalar bind(CallSite call) {
    return BoundScalar.nullAware(
        Parameters.of(call, 0, Parameters::bigint), Primitive.DOUBLE, RandomNumbers::new);
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    double[] values = new double[size];
    if (size > 0) {
      RandomGenerator source = generator == null ? newGenerator(arguments) : generator;
      generator = source;
      for (int row = 0; row < size; row++) {
        values[row] = source.nextDouble();
      }
    }
    return new DoubleVector(size, values, null);
  }

  private static RandomGenerator newGenerator(Vector[] seed) {
    return seed.length == 0
        ? new SplittableRandom()
        : new Random(seed[0].isNull(0) ? 0 : seed[0].getLong(0));
  }
}
