package dev.skep.hiveql;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Replaces `${name}` with a variable's value, anywhere in a statement, as Hive does before
/// parsing.
public final class Substitution {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}$ ]++)}");

  private Substitution() {}

  /// Inner references go first, so `${a${b}}` works, and a value may hold references itself. A
  /// reference to a variable that is not set stays as it is.
  ///
  /// @param variables takes what stands between the braces, such as `x` or `env:HOME`, and gives
  ///   null if it is not set
  public static String apply(String text, Function<String, @Nullable String> variables) {
    String current = text;
    for (int depth = 0; depth <= StatementLimits.MAX_SUBSTITUTION_DEPTH; depth++) {
      String next = current.contains("${") ? replaceOnce(current, variables) : null;
      if (next == null) {
        return current;
      }
      current = next;
    }
    throw StatementLimits.exceeded(
        "uses variables that refer to one another more than %,d deep",
        StatementLimits.MAX_SUBSTITUTION_DEPTH, "look for one that refers to itself");
  }

  /// Gives null if there is nothing to replace.
  private static @Nullable String replaceOnce(
      String text, Function<String, @Nullable String> variables) {
    StringBuilder result = new StringBuilder();
    Matcher reference = REFERENCE.matcher(text);
    int copied = 0;
    while (reference.find()) {
      String value = variables.apply(reference.group(1));
      if (value != null) {
        result.append(text, copied, reference.start()).append(value);
        StatementLimits.checkLength(result.length());
        copied = reference.end();
      }
    }
    return copied == 0 ? null : result.append(text, copied, text.length()).toString();
  }
}
