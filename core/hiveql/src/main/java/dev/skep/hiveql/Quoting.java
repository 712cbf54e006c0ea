package dev.skep.hiveql;

import java.util.HexFormat;

/// Writes any text into HiveQL so that it stays text.
public final class Quoting {
  private Quoting() {}

  /// The name in backticks.
  public static String identifier(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /// A string literal on one line. `${` is escaped too, so that no variable is substituted in it.
  public static String string(String text) {
    StringBuilder literal = new StringBuilder(text.length() + 2).append('\'');
    for (int i = 0; i < text.length(); i++) {
      char character = text.charAt(i);
      switch (character) {
        case '\\', '\'' -> literal.append('\\').append(character);
        case '\n' -> literal.append("\\n");
        case '\r' -> literal.append("\\r");
        case '\t' -> literal.append("\\t");
        case '{' -> literal.append(text.startsWith("$", i - 1) ? "\\{" : "{");
        default -> {
          if (character < ' ') {
            literal.append("\\u").append(HexFormat.of().toHexDigits(character));
          } else {
            literal.append(character);
          }
        }
      }
    }
    return literal.append('\'').toString();
  }
}
