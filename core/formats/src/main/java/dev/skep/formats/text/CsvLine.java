package dev.skep.formats.text;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.text.Ascii;
import java.util.Arrays;
import java.util.List;

/// Cuts a line of OpenCSVSerde into fields. For one thread.
final class CsvLine {
  private final byte[] separator;
  private final char quote;
  private final char escape;
  private byte[] data = {};
  private int position;
  private int end;

  CsvLine(CsvRows syntax) {
    separator = syntax.separatorBytes();
    quote = syntax.quote();
    escape = syntax.escape();
  }

  /// Appends one field, or NULL, to each column. Gives false if a quote is left open.
  boolean split(Bytes line, List<BytesBuilder> columns) {
    data = line.data();
    position = line.length() == 0 ? line.end() + 1 : line.start();
    end = line.end();
    for (BytesBuilder column : columns) {
      if (position > end) {
        column.appendNull();
      } else if (!readField(column)) {
        return false;
      }
    }
    return true;
  }

  private boolean readField(BytesBuilder out) {
    byte[] target = out.reserve(end - position);
    int first = out.position();
    int written = first;
    int start = position;
    boolean quoted = false;
    for (; position < end && (quoted || !isSeparator(position)); position++) {
      byte unit = data[position];
      if (unit != quote && unit != escape) {
        target[written++] = unit;
      } else if (position > start
          && position + 1 < end
          && (data[position + 1] == quote || (unit == escape && data[position + 1] == escape))) {
        target[written++] = data[++position];
      } else if (unit == quote) {
        boolean isInside = position > start && position + 1 < end && !isSeparator(position + 1);
        if (isInside && !quoted && Ascii.trimStart(target, first, written) == written) {
          written = first;
        } else if (isInside) {
          target[written++] = unit;
        }
        // A quote in the midst of a bare field, as in 5" nail, opens nothing.
        quoted = !quoted && written == first;
      }
    }
    position += separator.length;
    out.moveTo(written);
    out.endValue();
    return !quoted;
  }

  private boolean isSeparator(int at) {
    return data[at] == separator[0]
        && (separator.length == 1
            || Arrays.equals(
                data, at, Math.min(end, at + separator.length), separator, 0, separator.length));
  }
}
