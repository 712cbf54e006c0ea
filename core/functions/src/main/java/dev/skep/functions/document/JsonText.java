package dev.skep.functions.document;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.string.Utf8;
import dev.skep.functions.text.NumberText;
import java.util.HexFormat;

/// Writes values of a [JsonDocument] as Hive does: with no white space, only the escapes that are
/// needed, and fractions as doubles. For one thread.
final class JsonText {
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  private final JsonDocument document;
  private final Bytes source = new Bytes();

  JsonText(JsonDocument document) {
    this.document = document;
  }

  /// Appends a value as a function's result: a string bare, and null or nothing as NULL.
  void append(int value, BytesBuilder out) {
    if (document.isNull(value)) {
      out.appendNull();
    } else if (document.kind(value) != '"') {
      write(value, out);
      out.endValue();
    } else if (document.isVerbatim(value)) {
      out.append(document.source(value, source));
    } else {
      out.append(unescape(document.source(value, source)));
    }
  }

  void write(int value, BytesBuilder out) {
    switch (document.kind(value)) {
      case '{' -> writeContents(value, "{:,}", out);
      case '[' -> writeContents(value, "[,,]", out);
      case '"' -> writeString(value, out);
      default -> writeBare(value, out);
    }
  }

  static String unescape(Bytes escaped) {
    String text = escaped.toString();
    StringBuilder plain = new StringBuilder(text.length());
    for (int position = 0; position < text.length(); ) {
      char character = text.charAt(position++);
      if (character == '\\') {
        character = text.charAt(position++);
        if (character == 'u') {
          character = (char) HexFormat.fromHexDigits(text, position, position + 4);
          position += 4;
        } else if (ESCAPES.indexOf(character) >= 0) {
          character = ESCAPED.charAt(ESCAPES.indexOf(character));
        }
      }
      plain.append(character);
    }
    return plain.toString();
  }

  /// @param marks the opener, the two separators that take turns, and the closer
  private void writeContents(int container, String marks, BytesBuilder out) {
    out.write(marks.charAt(0));
    int written = 0;
    int end = document.successor(container);
    for (int value = container + 1; value < end; value = document.successor(value)) {
      if (written++ > 0) {
        out.write(marks.charAt(1 + written % 2));
      }
      write(value, out);
    }
    out.write(marks.charAt(3));
  }

  private void writeString(int value, BytesBuilder out) {
    out.write('"');
    document.source(value, source);
    if (document.isVerbatim(value)) {
      out.write(source);
    } else {
      unescape(source).codePoints().forEach(codePoint -> writeEscaped(codePoint, out));
    }
    out.write('"');
  }

  private static void writeEscaped(int codePoint, BytesBuilder out) {
    int escape = ESCAPED.indexOf(codePoint);
    if (escape >= 0) {
      out.write('\\');
      out.write(ESCAPES.charAt(escape));
    } else if (codePoint < ' ') {
      out.write("\\u%04X".formatted(codePoint));
    } else {
      Utf8.write(codePoint, out);
    }
  }

  private void writeBare(int value, BytesBuilder out) {
    document.source(value, source);
    if (document.isVerbatim(value)) {
      out.write(source);
    } else if (source.length() == "-0".length()) {
      out.write('0');
    } else {
      double number = Double.parseDouble(source.toString());
      if (Double.isFinite(number)) {
        NumberText.writeDouble(number, out);
      } else {
        out.write(source);
      }
    }
  }
}
