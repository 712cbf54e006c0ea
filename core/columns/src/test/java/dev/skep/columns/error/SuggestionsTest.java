package dev.skep.columns.error;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SuggestionsTest {
  @Test
  void suggestsOnlyANearName() {
    List<String> names = List.of("amount", "account", "id");

    assertThat(Suggestions.didYouMean("AMUONT", names)).isEqualTo("; did you mean 'amount'?");
    assertThat(Suggestions.didYouMean("x", names)).isEmpty();
    assertThat(Suggestions.didYouMean("colour", names)).isEmpty();
  }
}
