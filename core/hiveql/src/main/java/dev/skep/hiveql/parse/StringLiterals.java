package dev.skep.hiveql.parse;

import dev.skep.hiveql.grammar.HiveQlParser;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Reads string literals with Hive's escapes.
final class StringLiterals {
  private static final char CONTROL_Z = 26;

  private StringLiterals() {}

  static String value(TerminalNode literal) {
    return value(literal.getSymbol());
  }

  static @Nullable String optional(@Nullable Token literal) {
    return literal == null ? null : value(literal);
  }

  static String value(Token literal) {
    String quoted = literal.getText();
    int end = quoted.length() - 1;
    StringBuilder value = new StringBuilder(end);
    int position = 1;
    while (position < end) {
      char character = quoted.charAt(position++);
      if (character != '\\') {
        value.append(character);
      } else if (quoted.charAt(position) == 'u' && areDigits(quoted, position + 1, 4, 16)) {
        value.append((char) Integer.parseInt(quoted, position + 1, position + 5, 16));
        position += 5;
      } else if (quoted.charAt(position) <= '1' && areDigits(quoted, position, 3, 8)) {
        value.append((char) Integer.parseInt(quoted, position, position + 3, 8));
        position += 3;
      } else {
        appendEscaped(value, quoted.charAt(position++));
      }
    }
    return value.toString();
  }

  /// `_UTF-8 0x41` or `_UTF-8 'A'`. As in Hive, quoted text has no escapes here.
  static String inCharset(Token name, Token encoded) {
    String text = encoded.getText();
    try {
      byte[] bytes =
          encoded.getType() == HiveQlParser.HEXADECIMAL
              ? HexFormat.of().parseHex(text, 2, text.length())
              : text.substring(1, text.length() - 1).getBytes(StandardCharsets.UTF_8);
      return new String(bytes, Charset.forName(name.getText().substring(1)));
    } catch (IllegalArgumentException _) {
      throw Lexeme.error(
          name, "expected a known character set and whole bytes, as in _UTF-8 0xC3A9");
    }
  }

  private static void appendEscaped(StringBuilder value, char escaped) {
    switch (escaped) {
      case '0' -> value.append('\0');
      case 'b' -> value.append('\b');
      case 'n' -> value.append('\n');
      case 'r' -> value.append('\r');
      case 't' -> value.append('\t');
      case 'Z' -> value.append(CONTROL_Z);
      // These keep their backslash for LIKE to see.
      case '%', '_' -> value.append('\\').append(escaped);
      default -> value.append(escaped);
    }
  }

  /// The closing quote is no digit, so this never reads past the end.
  private static boolean areDigits(String quoted, int start, int count, int radix) {
    for (int i = start; i < start + count; i++) {
      if (Character.digit(quoted.charAt(i), radix) < 0) {
        return false;
      }
    }
    return true;
  }
}
