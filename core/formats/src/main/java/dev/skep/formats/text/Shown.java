package dev.skep.formats.text;

/// Puts text from a file into a message.
public final class Shown {
  private static final int MAX_LENGTH = 80;

  private Shown() {}

  /// In single quotes, cut if it is long, with control characters as HiveQL escapes them.
  public static String quoted(String text) {
    StringBuilder shown = new StringBuilder("'");
    text.codePoints().limit(MAX_LENGTH).forEach(character -> shown.append(escaped(character)));
    return shown + (text.codePointCount(0, text.length()) > MAX_LENGTH ? "...'" : "'");
  }

  private static String escaped(int character) {
    return switch (character) {
      case '\t' -> "\\t";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      default ->
          Character.isISOControl(character)
              ? "\\%03o".formatted(character)
              : Character.toString(character);
    };
  }
}
