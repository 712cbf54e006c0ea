package dev.skep.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.skep.functions.CallSite;
import dev.skep.functions.Calls;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DistributionAggregatesTest {
  private static final List<Long> VALUES = Arrays.asList(5L, 1L, 2L, 9L, 2L, null, 30L, 7L);
  private static final List<Double> REALS = Arrays.asList(5.0, 1.0, 2.0, 9.0, 2.0, null, 30.0, 7.0);

  @Test
  void collectsInOrder() {
    assertThat(Aggregation.of("collect_list", VALUES))
        .isEqualTo(List.of(5L, 1L, 2L, 9L, 2L, 30L, 7L));
    assertThat(Aggregation.of("collect_list", Collections.singletonList(null)))
        .isEqualTo(List.of());
  }

  @Test
  void percentilesAreHives() {
    assertThat(Aggregation.of("percentile", VALUES, fractions(0.25, 0.5, 0.75)))
        .isEqualTo(List.of(2.0, 5.0, 8.0));
    assertThat(Aggregation.of("percentile_disc", REALS, fractions(0.0, 0.4, 1.0)))
        .isEqualTo(List.of(1.0, 5.0, 30.0));
    assertThat(Aggregation.of("percentile_approx", REALS, fractions(0.1, 0.5, 0.9)))
        .isEqualTo(List.of(1.0, 3.5, 15.299999999999997));
    assertThat(Aggregation.of("histogram_numeric", REALS, 2))
        .isEqualTo(List.of(List.of(4.333333333333334, 6.0), List.of(30.0, 1.0)));
    assertThatThrownBy(() -> Aggregation.of("percentile", VALUES, 1.5))
        .hasMessageContaining("from 0 to 1");
    assertThatThrownBy(() -> Aggregation.of("percentile", REALS, 0.5))
        .hasMessageContaining("an integer");
  }

  @Test
  void ranksAgreeWithSorting() {
    Random random = new Random(3);
    double[] special = {Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0};
    for (int round = 0; round < 200; round++) {
      double[] values =
          random
              .ints(random.nextInt(2, 500), 0, 5 + round)
              .mapToDouble(n -> n < special.length ? special[n] : n - 50)
              .toArray();
      RankedValues ranked = new RankedValues(values.clone());
      Arrays.sort(values);
      for (int rank : random.ints(5, 0, values.length - 1).toArray()) {
        assertThat(new double[] {ranked.at(rank), ranked.after(rank)})
            .containsExactly(values[rank], values[rank + 1]);
      }
    }
  }

  @Test
  void estimatesAreClose() {
    List<Double> values = new Random(4).doubles(100_000).boxed().toList();
    assertThat((Double) Aggregation.of("percentile_approx", values, 0.9, 200))
        .isCloseTo(0.9, within(0.01));
    for (int count : new int[] {300, 5000, 45_000, 100_000}) {
      assertThat((Long) Aggregation.of("approx_distinct", values.subList(0, count)))
          .isCloseTo(count, withinPercentage(3));
    }
    assertThat(Aggregation.of("approx_distinct", VALUES)).isEqualTo(6L);
  }

  @Test
  void countsRunsOfWords() {
    List<List<String>> sentences = List.of(List.of("a", "b", "a", "c"), List.of("a", "b", "d"));
    assertThat(Aggregation.of("ngrams", sentences, 2, 2))
        .isEqualTo(List.of(List.of(List.of("a", "b"), 2.0), List.of(List.of("a", "c"), 1.0)));
    assertThat(
            Aggregation.of(
                "context_ngrams", sentences, Calls.argument(Arrays.asList("a", null)), 1))
        .isEqualTo(List.of(List.of(List.of("b"), 2.0)));
  }

  private static CallSite.Argument fractions(Double... values) {
    return Calls.argument(List.of(values));
  }
}
