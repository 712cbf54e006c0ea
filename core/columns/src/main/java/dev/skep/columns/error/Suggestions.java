package dev.skep.columns.error;

import java.util.Locale;
import java.util.stream.IntStream;

/// Finds the name that a user probably meant.
public final class Suggestions {
  private Suggestions() {}

  /// Gives `"; did you mean 'x'?"` to end a message with, or nothing if no candidate is close.
  public static String didYouMean(String name, Iterable<String> candidates) {
    String wanted = name.toLowerCase(Locale.ROOT);
    int best = Math.min(1 + wanted.length() / 3, 4) + 1;
    String suggestion = "";
    for (String candidate : candidates) {
      if (Math.abs(candidate.length() - wanted.length()) >= best) {
        continue;
      }
      int distance = editDistance(wanted, candidate.toLowerCase(Locale.ROOT));
      if (distance < best && distance < wanted.length()) {
        best = distance;
        suggestion = "; did you mean '" + candidate + "'?";
      }
    }
    return suggestion;
  }

  /// The Levenshtein distance.
  public static int editDistance(CharSequence from, CharSequence to) {
    int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = costs[0];
      costs[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[to.length()];
  }
}
