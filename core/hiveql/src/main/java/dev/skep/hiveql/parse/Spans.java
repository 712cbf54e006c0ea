package dev.skep.hiveql.parse;

/// Finds the ends of quoted text and of comments, for the lexer and the script splitter alike.
public final class Spans {
  public static final int UNCLOSED = -1;
  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private Spans() {}

  public static boolean isQuote(char character) {
    return character == '\'' || character == '"' || character == '`';
  }

  /// The offset after the quote that matches the one at `start`. A backslash escapes nothing
  /// between backticks.
  public static int endOfQuoted(String text, int start) {
    char quote = text.charAt(start);
    int position = start + 1;
    while (position < text.length()) {
      char character = text.charAt(position);
      if (character == quote) {
        return position + 1;
      }
      position += character == '\\' && quote != '`' ? 2 : 1;
    }
    return UNCLOSED;
  }

  /// The offset after the comment at `start`; a line's comment leaves its line break.
  public static int endOfComment(String text, int start) {
    if (text.charAt(start) == '/') {
      int close = text.indexOf("*/", start + 2);
      return close < 0 ? UNCLOSED : close + 2;
    }
    int end = start;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  /// Skips white space and whole comments.
  public static int skipBlank(String text, int start) {
    int position = skipSpace(text, start);
    while (text.startsWith("--", position) || text.startsWith("/*", position)) {
      int end = endOfComment(text, position);
      if (end == UNCLOSED) {
        break;
      }
      position = skipSpace(text, end);
    }
    return position;
  }

  static int skipSpace(String text, int start) {
    int position = start;
    while (position < text.length() && isSpace(text.charAt(position))) {
      position++;
    }
    return position;
  }

  private static boolean isSpace(char character) {
    return character < 128
        ? Character.isWhitespace(character)
        : Character.isSpaceChar(character) || character == BYTE_ORDER_MARK;
  }
}
