package dev.skep.functions.document;

import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Needle;
import dev.skep.functions.string.Slices;
import dev.skep.functions.text.Ascii;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/// Reads, in place, XML that has only elements, attributes and text, with ASCII names and no
/// prefixes or entities. For one thread.
final class PlainXml {
  private static final int MOST_DEPTH = 64;
  private static final int MOST_ATTRIBUTES = 32;
  private static final int DECLINED = -1;
  private static final List<Needle> DECLARATIONS =
      Stream.of("<?xml version=\"1.0\"?>", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")
          .map(text -> Needle.of(Bytes.of(text)))
          .toList();

  /// Told of a document's parts in order. They are [Slices] of its array.
  interface Listener {
    /// @param names of the open elements, outermost first, up to `depth`
    void open(long[] names, int depth);

    void attribute(long name, long value, int depth);

    void text(long text, int depth);
  }

  private final Listener listener;
  private final long[] elements = new long[MOST_DEPTH];
  private final long[] attributes = new long[MOST_ATTRIBUTES];
  private byte[] data = {};
  private int end;
  private int depth;

  PlainXml(Listener listener) {
    this.listener = listener;
  }

  /// False if the text is malformed or not so plain, in which case what the listener heard is void.
  boolean read(Bytes xml) {
    data = xml.data();
    end = xml.end();
    depth = 0;
    int position = startTag(skipSpace(skipDeclaration(xml.start())));
    while (depth > 0 && position != DECLINED) {
      int tag = characters(position, '<');
      if (tag > position) {
        listener.text(Slices.of(position, tag), depth);
      }
      position = at(tag) == '<' && at(tag + 1) == '/' ? endTag(tag) : startTag(tag);
    }
    return skipSpace(position) == end;
  }

  private int skipDeclaration(int start) {
    if (at(start + 1) == '?') {
      for (Needle declaration : DECLARATIONS) {
        if (declaration.length() <= end - start && declaration.isAt(data, start)) {
          return start + declaration.length();
        }
      }
    }
    return start;
  }

  /// Like the other steps of reading, gives the position after what it read, or [#DECLINED].
  private int startTag(int start) {
    int position = at(start) == '<' && depth < MOST_DEPTH ? name(start + 1) : DECLINED;
    if (position == DECLINED) {
      return DECLINED;
    }
    elements[depth++] = Slices.of(start + 1, position);
    listener.open(elements, depth);
    for (int count = 0; isSpace(at(position)); count++) {
      position = skipSpace(position);
      if (isNameStart(at(position))) {
        position = count < MOST_ATTRIBUTES ? attribute(position, count) : DECLINED;
      }
    }
    if (at(position) == '/') {
      depth--;
      position++;
    }
    return at(position) == '>' ? position + 1 : DECLINED;
  }

  private int attribute(int start, int count) {
    int equals = name(start);
    int quote = at(equals + 1);
    if (at(equals) != '=' || (quote != '"' && quote != '\'')) {
      return DECLINED;
    }
    attributes[count] = Slices.of(start, equals);
    for (int earlier = 0; earlier < count; earlier++) {
      if (isSame(attributes[earlier], start, equals)) {
        return DECLINED;
      }
    }
    int close = characters(equals + 2, quote);
    if (close == DECLINED) {
      return DECLINED;
    }
    listener.attribute(attributes[count], Slices.of(equals + 2, close), depth);
    return close + 1;
  }

  private int endTag(int start) {
    int close = name(start + 2);
    return at(close) == '>' && isSame(elements[--depth], start + 2, close) ? close + 1 : DECLINED;
  }

  /// Declines whatever a full parser might refuse or change.
  private int characters(int start, int terminator) {
    for (int position = start; position < end; position++) {
      int unit = data[position] & 0xFF;
      if (unit == terminator) {
        return position;
      }
      boolean isKeptSpace = terminator == '<' && (unit == '\n' || unit == '\t');
      if ((unit < ' ' && !isKeptSpace)
          || unit == '&'
          || unit == '<'
          || unit == '>'
          || unit == 0xEF) {
        break;
      }
    }
    return DECLINED;
  }

  /// Names that begin with `xml` are reserved.
  private int name(int start) {
    if (!isNameStart(at(start))
        || (at(start) == 'x' && at(start + 1) == 'm' && at(start + 2) == 'l')) {
      return DECLINED;
    }
    int position = start + 1;
    for (int unit = at(position);
        isNameStart(unit) || Ascii.isDigit(unit) || unit == '-' || unit == '.'; ) {
      unit = at(++position);
    }
    return position;
  }

  private boolean isSame(long name, int start, int stop) {
    return Arrays.equals(data, Slices.start(name), Slices.end(name), data, start, stop);
  }

  private int skipSpace(int start) {
    int position = start;
    while (isSpace(at(position))) {
      position++;
    }
    return position;
  }

  private static boolean isSpace(int unit) {
    return unit == ' ' || unit == '\n' || unit == '\t' || unit == '\r';
  }

  private static boolean isNameStart(int unit) {
    return ((unit | 0x20) >= 'a' && (unit | 0x20) <= 'z') || unit == '_';
  }

  /// Zero past the end and at [#DECLINED].
  private int at(int position) {
    return position >= 0 && position < end ? data[position] : 0;
  }
}
