package dev.skep.engine.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.Rows;
import dev.skep.engine.RandomRows;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyIndexTest {
  @Test
  void numbersKeysAsAMapDoesWhileTheirRangesGrow() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      List<DataType> types = RandomRows.types(random, seed % 10 == 0 ? 40 : 1 + seed % 3);
      KeyIndex index = new KeyIndex(types);
      Map<List<Object>, Integer> expected = new LinkedHashMap<>();
      for (int variety = 1; variety < 1_000_000; variety *= 2 + random.nextInt(9)) {
        List<List<Object>> rows = RandomRows.rows(random, types, 1 + random.nextInt(150), variety);
        assertThat(index.newFinder().find(RandomRows.batch(random, types, rows)))
            .as("seed %d", seed)
            .isEqualTo(
                rows.stream()
                    .mapToInt(row -> expected.getOrDefault(row, KeyIndex.ABSENT))
                    .toArray());
        rows.forEach(row -> expected.putIfAbsent(row, expected.size()));
        assertThat(index.add(RandomRows.batch(random, types, rows)))
            .as("seed %d", seed)
            .isEqualTo(rows.stream().mapToInt(expected::get).toArray());
      }
      assertThat(RandomRows.toRows(types, index.keys(Rows.range(0, index.size()), index.size())))
          .isEqualTo(List.copyOf(expected.keySet()));
    }
  }

  @Test
  void zerosOfEitherSignAreOneKey() {
    Batch zeros = new Batch(2, List.of(DoubleVector.of(0.0, -0.0)));
    assertThat(new KeyIndex(List.of(Primitive.DOUBLE)).add(zeros)).containsExactly(0, 0);
  }
}
