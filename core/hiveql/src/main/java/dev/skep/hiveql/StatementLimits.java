package dev.skep.hiveql;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.util.Locale;

/// How large a statement may be. `docs/limits.md` states these numbers.
public final class StatementLimits {
  public static final int MAX_CHARACTERS = 16_000_000;

  /// Words, literals and symbols.
  public static final int MAX_TOKENS = 1_000_000;

  /// Parentheses, calls, CASEs, subqueries and types inside one another.
  public static final int MAX_NESTING = 1_000;

  /// Operators, joins and lateral views that apply to one another's results. Runs of AND, of OR and
  /// of one set operator count once.
  public static final int MAX_CHAIN = 10_000;

  /// Variables whose values name other variables.
  public static final int MAX_SUBSTITUTION_DEPTH = 40;

  /// A thread stack of this size suffices to parse any statement within the limits.
  public static final long STACK_BYTES = 16L << 20;

  private StatementLimits() {}

  public static void checkLength(int characters) {
    if (characters > MAX_CHARACTERS) {
      throw exceeded(
          "is longer than %,d characters", MAX_CHARACTERS, "load long lists from a file");
    }
  }

  /// @param fault follows "The statement", and has one `%,d` for the limit
  public static SkepException exceeded(String fault, int limit, String advice) {
    return new SkepException(
        ErrorCode.LIMIT_EXCEEDED,
        "The statement " + String.format(Locale.ROOT, fault, limit) + "; " + advice);
  }
}
