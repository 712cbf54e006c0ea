package dev.skep.functions.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  private static final List<Double> X = Arrays.asList(1.0, 2.0, null, 4.0, 9.0, 7.0);
  private static final List<Double> Y = Arrays.asList(3.0, 1.0, 5.0, 8.0, 12.0, null);

  @Test
  void pairsGiveTheTextbookValues() {
    Map.of(
            "regr_sxx",
            38.0,
            "regr_syy",
            74.0,
            "regr_sxy",
            49.0,
            "covar_pop",
            49.0 / 4,
            "covar_samp",
            49.0 / 3,
            "corr",
            49 / Math.sqrt(38 * 74),
            "regr_slope",
            49.0 / 38,
            "regr_intercept",
            6 - 4 * 49.0 / 38,
            "regr_r2",
            49.0 * 49 / (38 * 74),
            "regr_avgx",
            4.0)
        .forEach(
            (name, value) ->
                assertThat((Double) Aggregation.of(name, Y, X))
                    .as(name)
                    .isCloseTo(value, within(1e-12)));
    assertThat(Aggregation.of("regr_count", Y, X)).isEqualTo(4L);
  }

  @Test
  void aLargeMeanCostsNoPrecision() {
    List<Double> values = Stream.of(4, 7, 13, 16).map(offset -> 1e15 + offset).toList();
    assertThat(Aggregation.of("var_samp", values)).isEqualTo(30.0);
    assertThat(Aggregation.of("stddev", values)).isEqualTo(Math.sqrt(22.5));
  }

  @Test
  void tooLittleVariationGivesNull() {
    assertThat(Aggregation.of("stddev_samp", List.of(1.0))).isNull();
    assertThat(Aggregation.of("variance", List.of(1.0))).isEqualTo(0.0);
    assertThat(Aggregation.of("corr", List.of(1.0, 2.0), List.of(0.1, 0.1))).isNull();
    assertThat(Aggregation.of("regr_r2", List.of(0.1, 0.1), List.of(1.0, 2.0))).isEqualTo(1.0);
  }
}
