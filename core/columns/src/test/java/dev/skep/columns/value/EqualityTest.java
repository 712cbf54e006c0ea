package dev.skep.columns.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.RandomValues;
import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EqualityTest {
  @Test
  void orderAndKeysAgreeWithJavaOnWhichValuesAreEqual() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      DataType type = RandomValues.type(random, 2);
      List<Object> values = RandomValues.values(random, type, 25);
      Vector vector = Values.toVector(type, values);
      ValueOrder order = ValueOrder.of(type).nullsFirst();
      int[] numbers = numbers(MapEntries.inKeyOrder(type, vector));

      for (int i = 0; i < values.size(); i++) {
        for (int j = 0; j < values.size(); j++) {
          boolean equal = Objects.equals(values.get(i), values.get(j));
          int comparison = Integer.signum(order.compare(vector, i, vector, j));
          assertThat(comparison == 0).isEqualTo(equal);
          assertThat(comparison).isEqualTo(-Integer.signum(order.compare(vector, j, vector, i)));
          assertThat(numbers[i] == numbers[j]).isEqualTo(equal);
        }
      }
    }
  }

  @Test
  void orderedBitsSortAsDoublesDo() {
    double[] ascending = {
      Double.NEGATIVE_INFINITY,
      -1e300,
      -Double.MIN_VALUE,
      0,
      0.5,
      Double.POSITIVE_INFINITY,
      Double.NaN
    };
    long[] bits = Arrays.stream(ascending).mapToLong(ValueOrder::orderedBits).toArray();

    assertThat(bits).isSorted().doesNotHaveDuplicates();
    assertThat(Arrays.stream(bits).mapToDouble(ValueOrder::fromOrderedBits).toArray())
        .isEqualTo(ascending);
    assertThat(ValueOrder.orderedBits(-0.0)).isEqualTo(ValueOrder.orderedBits(0.0));
  }

  private static int[] numbers(Vector vector) {
    BytesVector keys = KeyEncoding.encode(vector);
    BytesIndex index = new BytesIndex();
    return IntStream.range(0, keys.size())
        .map(
            row ->
                keys.isNull(row)
                    ? BytesIndex.ABSENT
                    : index.add(keys.data(), keys.starts()[row], keys.lengths()[row]))
        .toArray();
  }
}
