package dev.skep.columns.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  @Test
  void aRefusedRequestNamesItsPurposeAndTakesNothing() {
    MemoryBudget budget = new MemoryBudget(100);
    try (Reservation first = budget.reserve("a join");
        Reservation second = budget.reserve("a sort")) {
      first.resize(70);

      assertThatThrownBy(() -> second.grow(31))
          .hasMessageContaining("a sort")
          .hasMessageContaining("skep.memory");
      assertThat(budget.usedBytes()).isEqualTo(70);
    }
    assertThat(budget.usedBytes()).isZero();
  }
}
