package dev.skep.functions.regexp;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A position in a valid regular expression, for reading the parts of it that are understood here.
final class Tokens {
  static final int UNBOUNDED = Integer.MAX_VALUE;
  static final int ASCII_CHARACTERS = 0x80;

  static final Pattern FLAGS = Pattern.compile("\\(\\?[is]+\\)");
  static final Pattern GROUP = Pattern.compile("\\((?:\\?:|\\?<\\w+>|(?!\\?))");
  static final Pattern ANCHOR = Pattern.compile("[$^]|\\\\[bBAzZ](?!\\{)");

  /// An atom that takes only ASCII characters.
  static final Pattern ASCII_ATOM =
      Pattern.compile("[\\p{ASCII}&&[^\\\\()\\[|*+?{^$.]]|\\\\[dwstnrf \\p{Punct}]");

  static final Pattern OTHER_ATOM =
      Pattern.compile(
          "[.\\P{ASCII}]|\\\\(?:[DWS]|[pP]\\{\\w+}|x\\p{XDigit}{2}|u(?![dD][89abAB])\\p{XDigit}{4})"
              + "|\\[\\^?+(?:[^\\[\\]\\\\]|\\\\[^Qc])++]");

  private static final Pattern QUANTIFIER = Pattern.compile("[?*+]|\\{(\\d{1,3})(,(\\d{1,3})?)?}");

  private final String source;
  private int position;

  /// How often a quantifier lets something repeat.
  record Count(int least, int most) {}

  Tokens(String source) {
    this.source = source;
  }

  /// For each ASCII character, whether Java says that the atom takes it.
  static boolean[] takenBy(String atom) {
    Matcher matcher = Pattern.compile(atom).matcher("");
    boolean[] taken = new boolean[ASCII_CHARACTERS];
    for (int character = 0; character < taken.length; character++) {
      taken[character] = matcher.reset(Character.toString(character)).matches();
    }
    return taken;
  }

  int position() {
    return position;
  }

  void moveTo(int newPosition) {
    position = newPosition;
  }

  boolean atEnd() {
    return position == source.length();
  }

  boolean isAt(String token) {
    return source.startsWith(token, position);
  }

  boolean accept(String token) {
    boolean found = isAt(token);
    position += found ? token.length() : 0;
    return found;
  }

  Optional<Matcher> accept(Pattern token) {
    Matcher matcher = token.matcher(source).region(position, source.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    position = matcher.end();
    return Optional.of(matcher);
  }

  /// Reads a quantifier, but not the mark that makes it lazy or possessive.
  Optional<Count> count() {
    return accept(QUANTIFIER).map(Tokens::count);
  }

  private static Count count(Matcher quantifier) {
    if (quantifier.group(1) == null) {
      String sign = quantifier.group();
      return new Count(sign.equals("+") ? 1 : 0, sign.equals("?") ? 1 : UNBOUNDED);
    }
    int least = Integer.parseInt(quantifier.group(1));
    if (quantifier.group(3) != null) {
      return new Count(least, Integer.parseInt(quantifier.group(3)));
    }
    return new Count(least, quantifier.group(2) == null ? least : UNBOUNDED);
  }
}
