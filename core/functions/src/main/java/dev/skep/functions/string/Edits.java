package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import java.util.Arrays;
import java.util.Locale;

/// Functions that make new text from old. Each appends one value.
final class Edits {
  private Edits() {}

  /// As in Hive, an empty part occurs around every character.
  static void replace(Bytes text, Needle part, Bytes replacement, BytesBuilder out) {
    byte[] data = text.data();
    int end = text.end();
    int copied = text.start();
    int found = part.find(data, copied, end);
    while (found >= 0) {
      out.write(data, copied, found - copied);
      out.write(replacement);
      copied = found + part.length();
      found = part.find(data, part.length() == 0 ? Utf8.next(data, found, end) : copied, end);
    }
    out.append(data, copied, end - copied);
  }

  static void pad(Bytes text, long length, Bytes filler, boolean onLeft, BytesBuilder out) {
    if (length < 0 || filler.length() == 0) {
      out.appendNull();
      return;
    }
    long missing = length - Utf8.length(text);
    if (missing <= 0) {
      writePrefix(text, length, out);
    } else if (onLeft) {
      fill(filler, missing, out);
      out.write(text);
    } else {
      out.write(text);
      fill(filler, missing, out);
    }
    out.endValue();
  }

  static void repeat(Bytes text, long times, BytesBuilder out) {
    writeRepeated(text, times, out);
    out.endValue();
  }

  static void reverse(Bytes text, BytesBuilder out) {
    byte[] data = text.data();
    byte[] target = out.reserve(text.length());
    int last = out.position() + text.length();
    if (Utf8.isAscii(text)) {
      for (int i = 0; i < text.length(); i++) {
        target[last - 1 - i] = text.at(i);
      }
    } else {
      for (int position = text.start(); position < text.end(); ) {
        int next = Utf8.next(data, position, text.end());
        System.arraycopy(data, position, target, last - (next - text.start()), next - position);
        position = next;
      }
    }
    out.moveTo(last);
    out.endValue();
  }

  /// Words are parted by white space alone.
  static void capitalise(Bytes text, BytesBuilder out) {
    Bytes lowered = Utf8.isAscii(text) ? text : Bytes.of(text.toString().toLowerCase(Locale.ROOT));
    boolean beginsWord = true;
    for (int position = lowered.start(); position < lowered.end(); ) {
      int next = Utf8.next(lowered.data(), position, lowered.end());
      int codePoint = Utf8.decode(lowered.data(), position, next);
      Utf8.write(
          beginsWord ? Character.toTitleCase(codePoint) : Character.toLowerCase(codePoint), out);
      beginsWord = Character.isWhitespace(codePoint);
      position = next;
    }
    out.endValue();
  }

  static void quote(Bytes text, BytesBuilder out) {
    out.write('\'');
    for (int i = 0; i < text.length(); i++) {
      if (text.at(i) == '\'') {
        out.write('\\');
      }
      out.write(text.at(i));
    }
    out.write('\'');
    out.endValue();
  }

  private static void fill(Bytes filler, long codePoints, BytesBuilder out) {
    int each = Math.max(1, Utf8.length(filler));
    writeRepeated(filler, codePoints / each, out);
    writePrefix(filler, codePoints % each, out);
  }

  private static void writePrefix(Bytes text, long codePoints, BytesBuilder out) {
    int end = Utf8.forward(text.data(), text.start(), text.end(), codePoints);
    out.write(text.data(), text.start(), end - text.start());
  }

  private static void writeRepeated(Bytes text, long times, BytesBuilder out) {
    long total = Math.max(0, times) * text.length();
    byte[] target = out.reserve(total);
    int start = out.position();
    int end = start + (int) total;
    if (text.length() == 1) {
      Arrays.fill(target, start, end, text.at(0));
    } else {
      for (int position = start; position < end; position += text.length()) {
        System.arraycopy(text.data(), text.start(), target, position, text.length());
      }
    }
    out.moveTo(end);
  }
}
