package dev.skep.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CasesTest {
  @Test
  void bothEnginesAnswerEveryCaseAlike(@TempDir Path folder) throws IOException, SQLException {
    SoftAssertions softly = new SoftAssertions();
    try (Samples samples = Samples.open(folder, 5000)) {
      for (Case each : Case.families().values().stream().flatMap(List::stream).toList()) {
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
    assertThat(ours.values()).isNotEmpty().doesNotContainNull();
    assertThat(!each.sameAnswer() || ours.agreesWith(theirs)).as("%s is %s", ours, theirs).isTrue();
  }
}
