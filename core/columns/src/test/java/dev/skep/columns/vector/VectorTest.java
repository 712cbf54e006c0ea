package dev.skep.columns.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.RandomValues;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VectorTest {
  @Test
  void everyEncodingSelectsAndCopiesTheSameValues() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      DataType type = RandomValues.type(random, 3);
      List<Object> values = RandomValues.values(random, type, 1 + random.nextInt(40));
      FlatVector flat = Values.toVector(type, values);
      int[] rows = random.ints(30, 0, values.size()).toArray();
      List<Object> picked = Arrays.stream(rows).mapToObj(values::get).toList();

      assertThat(read(type, flat)).isEqualTo(values);
      for (Vector selected :
          List.of(flat.select(rows, rows.length), DictionaryVector.wrap(flat, rows, rows.length))) {
        assertThat(read(type, selected.flatten())).isEqualTo(picked);
        assertThat(read(type, selected.slice(5, 10))).isEqualTo(picked.subList(5, 15));
        VectorBuilder copy = VectorBuilder.of(type, 0);
        copy.appendAll(selected);
        copy.appendAll(new ConstantVector(2, flat));
        assertThat(read(type, copy.build()))
            .isEqualTo(
                Stream.concat(picked.stream(), Collections.nCopies(2, values.getFirst()).stream())
                    .toList());
      }
    }
  }

  @Test
  void aBuiltVectorStaysAsItIsWhileItsBuilderGoesOn() {
    BytesBuilder builder = new BytesBuilder(1);
    builder.append("first");
    Vector early = builder.build();
    builder.appendNull();
    builder.append("a value that outgrows the first array");

    assertThat(read(Primitive.STRING, early)).containsExactly("first");
  }

  private static List<Object> read(DataType type, Vector vector) {
    return IntStream.range(0, vector.size())
        .mapToObj(row -> Values.get(type, vector, row))
        .toList();
  }
}
