package dev.skep.session.inspect;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The pattern of a SHOW statement, which ignores letter case. `*` stands for any text and `|`
/// parts alternatives, as in Hive 3; a LIKE pattern also has Hive 4's `%`, `_` and `\`.
public final class NamePattern {
  private static final int ANY_TEXT = -1;
  private static final int ANY_CHARACTER = -2;

  private NamePattern() {}

  /// No pattern matches every name.
  public static Predicate<String> like(@Nullable String pattern) {
    return compile(pattern, true);
  }

  static Predicate<String> glob(@Nullable String pattern) {
    return compile(pattern, false);
  }

  private static Predicate<String> compile(@Nullable String pattern, boolean like) {
    if (pattern == null) {
      return _ -> true;
    }
    List<int[]> alternatives =
        Arrays.stream(pattern.toLowerCase(Locale.ROOT).split("\\|", -1))
            .map(alternative -> symbols(alternative.strip(), like))
            .toList();
    return name ->
        alternatives.stream().anyMatch(symbols -> matches(symbols, name.toLowerCase(Locale.ROOT)));
  }

  private static int[] symbols(String pattern, boolean like) {
    IntStream.Builder symbols = IntStream.builder();
    boolean escaped = false;
    for (int i = 0; i < pattern.length(); i++) {
      char character = pattern.charAt(i);
      if (escaped) {
        symbols.add(character);
      } else if (character == '*' || (like && character == '%')) {
        symbols.add(ANY_TEXT);
      } else if (character != '\\') {
        symbols.add(like && character == '_' ? ANY_CHARACTER : character);
      }
      escaped = !escaped && character == '\\';
    }
    return symbols.build().toArray();
  }

  /// `matched[n]` says whether the symbols so far match the name's first `n` characters. Unlike a
  /// regular expression, this takes no longer when a pattern has many wildcards.
  private static boolean matches(int[] symbols, String name) {
    boolean[] matched = new boolean[name.length() + 1];
    matched[0] = true;
    for (int symbol : symbols) {
      if (symbol == ANY_TEXT) {
        for (int n = 1; n < matched.length; n++) {
          matched[n] |= matched[n - 1];
        }
      } else {
        for (int n = name.length(); n > 0; n--) {
          matched[n] = matched[n - 1] && (symbol == ANY_CHARACTER || symbol == name.charAt(n - 1));
        }
        matched[0] = false;
      }
    }
    return matched[name.length()];
  }
}
