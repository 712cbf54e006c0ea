package dev.skep.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CasesTest {
  @ParameterizedTest
  @ValueSource(strings = {"functions", "further"})
  void bothEnginesAnswerEveryCaseAlike(String list, @TempDir Path folder)
      throws IOException, SQLException {
    SoftAssertions softly = new SoftAssertions();
    try (Samples samples =
        Samples.open(folder, Case.LISTS.get(list), list.equals("further") ? 30_000 : 5000)) {
      for (Case each : Case.families(list).values().stream().flatMap(List::stream).toList()) {
        softly
            .assertThatCode(() -> compare(samples, each))
            .as(each.label())
            .doesNotThrowAnyException();
      }
    }
    softly.assertAll();
  }

  private static void compare(Samples samples, Case each) throws SQLException {
    Answer ours = Answer.of(samples.skep(), each.skep());
    Answer theirs = Answer.of(samples.duckdb(), each.duckdb());
    assertThat(ours.values()).anyMatch(Objects::nonNull);
    assertThat(!each.sameAnswer() || ours.agreesWith(theirs)).as("%s is %s", ours, theirs).isTrue();
  }
}
