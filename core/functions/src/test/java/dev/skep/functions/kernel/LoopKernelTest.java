package dev.skep.functions.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.Wide;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Checks generated loops, in every mix of encodings and NULLs, against row-by-row access.
class LoopKernelTest {
  private static final int SIZE = 50;
  private final Random random = new Random(1);

  public interface Mixed {
    void apply(Bytes text, Wide wide, double real, int narrow, boolean flag, BytesBuilder out);
  }

  @Test
  void loopsOverLongsAgreeWithRowAccess() {
    Kernel add = Kernel.loop(LongBinaryOperator.class, (a, b) -> a + b);
    Kernel less = Kernel.loop(Bodies.LongsTest.class, (a, b) -> a < b);
    for (int round = 0; round < 200; round++) {
      Vector[] in = {
        vector(Primitive.BIGINT, () -> random.nextLong(9)),
        vector(Primitive.BIGINT, () -> random.nextLong(9))
      };
      Vector sums = add.apply(in, SIZE);
      Vector tests = less.apply(in, SIZE);
      List<Integer> expected = new ArrayList<>();
      for (int row = 0; row < SIZE; row++) {
        boolean isNull = in[0].isNull(row) || in[1].isNull(row);
        assertThat(Values.get(Primitive.BIGINT, sums, row))
            .isEqualTo(isNull ? null : in[0].getLong(row) + in[1].getLong(row));
        if (!isNull && in[0].getLong(row) < in[1].getLong(row)) {
          expected.add(row);
        }
      }
      int[] rows = new int[SIZE];
      assertThat(Arrays.stream(rows, 0, less.select(in, SIZE, rows))).isEqualTo(expected);
      assertThat(Arrays.stream(rows, 0, Kernel.selectTrue(tests, rows))).isEqualTo(expected);
    }
  }

  @Test
  void everyKindOfParameterReachesTheBody() {
    Kernel generated =
        Kernel.loop(
            Mixed.class,
            (text, wide, real, narrow, flag, out) ->
                out.append(text + " " + wide.value() + wide.extension() + real + narrow + flag));
    Kernel plain =
        Kernel.strictRows(
            Primitive.STRING,
            (in, row, out) ->
                ((BytesBuilder) out)
                    .append(
                        in[0].getString(row)
                            + " "
                            + in[1].getLong(row)
                            + in[1].getExtension(row)
                            + in[2].getDouble(row)
                            + in[3].getLong(row)
                            + (in[4].getLong(row) != 0)));
    for (int round = 0; round < 100; round++) {
      int bits = round % 2 == 0 ? 40 : 100;
      Vector[] in = {
        vector(Primitive.STRING, () -> "s" + random.nextInt(99)),
        vector(new DecimalType(38, 0), () -> new BigDecimal(new BigInteger(bits, random))),
        vector(Primitive.DOUBLE, random::nextDouble),
        vector(Primitive.INT, () -> (long) random.nextInt()),
        vector(Primitive.BOOLEAN, random::nextBoolean)
      };
      Vector actual = generated.apply(in, SIZE);
      Vector expected = plain.apply(in, SIZE);
      for (int row = 0; row < SIZE; row++) {
        assertThat(Values.get(Primitive.STRING, actual, row))
            .isEqualTo(Values.get(Primitive.STRING, expected, row));
      }
    }
  }

  private Vector vector(DataType type, Supplier<Object> value) {
    boolean nullable = random.nextBoolean();
    FlatVector flat =
        Values.toVector(
            type,
            Stream.generate(() -> nullable && random.nextInt(5) == 0 ? null : value.get())
                .limit(SIZE)
                .toList());
    return switch (random.nextInt(3)) {
      case 0 -> flat;
      case 1 -> new ConstantVector(SIZE, flat);
      default -> new DictionaryVector(SIZE, random.ints(SIZE, 0, SIZE).toArray(), flat);
    };
  }
}
