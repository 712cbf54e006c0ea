package dev.skep.hiveql;

import static dev.skep.hiveql.StatementLimits.MAX_CHAIN;
import static dev.skep.hiveql.StatementLimits.MAX_NESTING;
import static dev.skep.hiveql.StatementLimits.MAX_TOKENS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.tree.Statement;
import dev.skep.hiveql.tree.Term;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementLimitsTest {
  private static CompletableFuture<Statement> parse(String text) {
    Thread.Builder threads = Thread.ofPlatform().stackSize(StatementLimits.STACK_BYTES);
    return CompletableFuture.supplyAsync(() -> HiveQl.parse(text), threads::start);
  }

  private static void assertRefused(String text, String cause) {
    assertThatThrownBy(parse(text)::join)
        .cause()
        .isInstanceOf(SkepException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"( | )", "abs( | )", "(SELECT | )", "CASE WHEN a THEN | END", "a[ | ]"})
  void nestingEndsInARefusalAndNotInAnOverflow(String open, String close) {
    IntFunction<String> nested =
        depth -> "SELECT " + (open + " ").repeat(depth) + "1" + (" " + close).repeat(depth);
    assertThat(parse(nested.apply(MAX_NESTING)).join()).isInstanceOf(Statement.RunQuery.class);
    assertRefused(nested.apply(20 * MAX_NESTING), "levels deep");
  }

  @Test
  void chainsOfOperatorsAreBounded() {
    assertThat(parse("SELECT 1" + " + 1".repeat(MAX_CHAIN)).join())
        .isInstanceOf(Statement.RunQuery.class);
    assertRefused("SELECT 1" + " + 1".repeat(MAX_CHAIN + 1), "chains more than");
    assertRefused("SELECT " + "NOT ".repeat(MAX_CHAIN + 1) + "a", "chains more than");
  }

  @Test
  void aRunOfOneLogicalOperatorIsFlat() {
    Term.Call run = (Term.Call) HiveQl.parseTerm("a" + " OR a".repeat(2 * MAX_CHAIN));
    assertThat(run.arguments()).hasSize(2 * MAX_CHAIN + 1);
  }

  @Test
  void theNumberOfTokensIsBounded() {
    assertRefused("SELECT 1" + ",1".repeat(MAX_TOKENS / 2), "1,000,000");
  }
}
