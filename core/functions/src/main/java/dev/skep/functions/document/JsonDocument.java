package dev.skep.functions.document;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Needle;
import dev.skep.functions.string.Utf8;
import dev.skep.functions.text.Ascii;
import java.util.Arrays;
import java.util.HexFormat;

/// One JSON text after another, checked and indexed in place with no allocation, which a parser
/// made for streams cannot do for millions of small texts. For one thread.
///
/// Values are numbered in the order written, from [#ROOT]. An array's elements follow it, and an
/// object's keys and values follow it in turn.
final class JsonDocument {
  static final int ROOT = 0;
  static final int ABSENT = -1;

  private static final int MOST_DEPTH = 1000;
  private static final int MALFORMED = -1;
  private static final Needle TRUE = new Needle("true".getBytes(US_ASCII));
  private static final Needle FALSE = new Needle("false".getBytes(US_ASCII));
  private static final Needle NULL = new Needle("null".getBytes(US_ASCII));

  private byte[] data = {};
  private int limit;
  private int count;
  private int[] starts = new int[64];
  private int[] ends = new int[64];
  private int[] successors = new int[64];

  /// Whether a string or number reads the same once parsed and written again.
  private boolean[] verbatim = new boolean[64];

  /// Whether the text begins with a well-formed value. As in Hive, what follows that is ignored,
  /// and strings may hold control characters and escape any character.
  boolean parse(Bytes text) {
    if (data != text.data()) {
      data = text.data();
    }
    limit = text.end();
    count = 0;
    return value(skipSpace(text.start()), 0) != MALFORMED;
  }

  /// The value's first character, which tells its kind.
  byte kind(int value) {
    return data[starts[value]];
  }

  boolean isNull(int value) {
    return value == ABSENT || kind(value) == 'n';
  }

  boolean isVerbatim(int value) {
    return verbatim[value];
  }

  /// The value after this one and all that it holds.
  int successor(int value) {
    return successors[value];
  }

  /// Points `view` at the value as written, without a string's quotes.
  Bytes source(int value, Bytes view) {
    int quote = kind(value) == '"' ? 1 : 0;
    return view.set(data, starts[value] + quote, ends[value] - starts[value] - 2 * quote);
  }

  /// The value of an object's last member with that key, or [#ABSENT].
  int member(int object, Needle key) {
    int found = ABSENT;
    for (int name = object + 1; name < successors[object]; name = successors[name + 1]) {
      if (verbatim[name]
          ? ends[name] - starts[name] - 2 == key.length() && key.isAt(data, starts[name] + 1)
          : equalsUnescaped(name, key)) {
        found = name + 1;
      }
    }
    return found;
  }

  private boolean equalsUnescaped(int name, Needle key) {
    Bytes text = Bytes.of(JsonText.unescape(source(name, new Bytes())));
    return text.length() == key.length() && key.isAt(text.data(), 0);
  }

  /// Like the other steps of parsing, gives the position after what it read, or [#MALFORMED].
  private int value(int start, int depth) {
    if (count == starts.length) {
      grow();
    }
    int value = count++;
    verbatim[value] = true;
    int end =
        switch (at(start)) {
          case '"' -> string(start + 1, value);
          case '{' -> contents(start + 1, '}', depth + 1);
          case '[' -> contents(start + 1, ']', depth + 1);
          case 't' -> word(start, TRUE);
          case 'f' -> word(start, FALSE);
          case 'n' -> word(start, NULL);
          default -> number(start, value);
        };
    starts[value] = start;
    ends[value] = end;
    successors[value] = count;
    return end;
  }

  private int contents(int start, char closer, int depth) {
    int position = skipSpace(start);
    if (at(position) == closer) {
      return position + 1;
    }
    while (depth <= MOST_DEPTH) {
      if (closer == '}') {
        position = at(position) == '"' ? skipSpace(value(position, depth)) : MALFORMED;
        if (at(position) != ':') {
          break;
        }
        position = skipSpace(position + 1);
      }
      position = skipSpace(value(position, depth));
      if (at(position) != ',') {
        return at(position) == closer ? position + 1 : MALFORMED;
      }
      position = skipSpace(position + 1);
    }
    return MALFORMED;
  }

  private int string(int start, int value) {
    for (int position = skipPlain(start); position < limit; position = skipPlain(position + 1)) {
      int unit = data[position] & 0xFF;
      if (unit == '"') {
        return position + 1;
      }
      if (unit == '\\' || unit < ' ') {
        verbatim[value] = false;
        if (unit == '\\' && at(++position) == 'u' && !hasFourHexDigits(position + 1)) {
          break;
        }
      }
    }
    return MALFORMED;
  }

  /// Passes eight bytes at a time over text with no quote, backslash or control character. It may
  /// stop early, or past the limit.
  private int skipPlain(int start) {
    int position = start;
    for (; position < limit && position <= data.length - Long.BYTES; position += Long.BYTES) {
      long word = Bytes.word(data, position);
      long quotes = (word ^ ('"' * Utf8.LOW_BITS)) - Utf8.LOW_BITS;
      long backslashes = (word ^ ('\\' * Utf8.LOW_BITS)) - Utf8.LOW_BITS;
      long found = (quotes | backslashes | (word - ' ' * Utf8.LOW_BITS)) & ~word & Utf8.HIGH_BITS;
      if (found != 0) {
        return position + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    return position;
  }

  private boolean hasFourHexDigits(int start) {
    for (int position = start; position < start + 4; position++) {
      if (!HexFormat.isHexDigit(at(position))) {
        return false;
      }
    }
    return true;
  }

  private int word(int start, Needle word) {
    return word.length() <= limit - start && word.isAt(data, start)
        ? start + word.length()
        : MALFORMED;
  }

  private int number(int start, int value) {
    int first = at(start) == '-' ? start + 1 : start;
    int whole = at(first) == '0' ? first + 1 : digits(first);
    int end = at(whole) == '.' ? digits(whole + 1) : whole;
    if ((at(end) | 0x20) == 'e') {
      end = digits(at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1);
    }
    verbatim[value] = end == whole && (first == start || at(first) != '0');
    return end;
  }

  private int digits(int start) {
    int end = Ascii.skipDigits(data, start, limit);
    return end > start ? end : MALFORMED;
  }

  private int skipSpace(int start) {
    int position = start;
    for (int unit = at(position);
        unit <= ' ' && (unit == ' ' || unit == '\n' || unit == '\t' || unit == '\r'); ) {
      unit = at(++position);
    }
    return position;
  }

  /// Zero past the end and at [#MALFORMED].
  private int at(int position) {
    return position >= 0 && position < limit ? data[position] : 0;
  }

  private void grow() {
    int capacity = Capacity.grow(count, count + 1L);
    starts = Arrays.copyOf(starts, capacity);
    ends = Arrays.copyOf(ends, capacity);
    successors = Arrays.copyOf(successors, capacity);
    verbatim = Arrays.copyOf(verbatim, capacity);
  }
}
