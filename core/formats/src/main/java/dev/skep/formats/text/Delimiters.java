package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The bytes that give a line its structure. Each string holds one byte in each character.
///
/// @param field what stands between the columns; more than one byte only for MultiDelimitSerDe
/// @param nested the separator of each level inside a column, outermost first
/// @param escape the byte that takes the next one's meaning away, or [#NO_ESCAPE]
/// @param lastTakesRest whether the last column runs to the end of the line, delimiters and all
public record Delimiters(String field, String nested, int escape, boolean lastTakesRest)
    implements Serializable {
  /// Equal to no byte, signed or not.
  public static final int NO_ESCAPE = 256;

  private static final int DEFAULT_LEVELS = 7;
  private static final int EXTENDED_LEVELS = 23;
  private static final String MORE_LEVELS = "hive.serialization.extend.nesting.levels";
  private static final String ALL_LEVELS = "hive.serialization.extend.additional.nesting.levels";

  static final Delimiters USUAL = of(Map.of(), new byte[] {1});

  /// @param field the field delimiter's bytes
  static Delimiters of(Map<String, String> properties, byte[] field) {
    // Hive 1 and 2 wrote the key with this misspelling, and their tables keep it.
    String items = properties.getOrDefault("collection.delim", properties.get("colelction.delim"));
    StringBuilder nested = new StringBuilder();
    nested.append(singleByte(items, 2)).append(singleByte(properties.get("mapkey.delim"), 3));
    IntStream.range(4, 256)
        .filter(unit -> unit >= 128 || (unit < ' ' && "\t\n\f\r\033".indexOf(unit) < 0))
        .forEach(unit -> nested.append((char) unit));
    if (!Boolean.parseBoolean(properties.get(ALL_LEVELS))) {
      nested.setLength(
          Boolean.parseBoolean(properties.get(MORE_LEVELS)) ? EXTENDED_LEVELS : DEFAULT_LEVELS);
    }
    String escape = properties.get("escape.delim");
    return new Delimiters(
        new String(field, ISO_8859_1),
        nested.toString(),
        escape == null ? NO_ESCAPE : (byte) singleByte(escape, '\\'),
        Boolean.parseBoolean(properties.get("serialization.last.column.takes.rest")));
  }

  /// As in Hive, a number stands for the byte of that value, and other text for its first
  /// character.
  static char singleByte(@Nullable String property, int fallback) {
    if (property == null || property.isEmpty()) {
      return (char) fallback;
    }
    boolean isNumber =
        property.matches("[+-]?\\d{1,3}")
            && Integer.parseInt(property) == (byte) Integer.parseInt(property);
    return (char) ((isNumber ? Integer.parseInt(property) : property.charAt(0)) & 0xFF);
  }

  /// The field delimiter, if it is one ASCII character that always ends a field.
  public Optional<Character> plainSeparator() {
    boolean isPlain =
        field.length() == 1 && field.charAt(0) <= Byte.MAX_VALUE && !escapes() && !lastTakesRest;
    return isPlain ? Optional.of(field.charAt(0)) : Optional.empty();
  }

  byte[] fieldBytes() {
    return field.getBytes(ISO_8859_1);
  }

  boolean escapes() {
    return escape != NO_ESCAPE;
  }

  /// @param level 0 for the members of a column's value
  byte separator(int level) {
    if (level >= nested.length()) {
      throw new SkepException(
          ErrorCode.LIMIT_EXCEEDED,
          "A column is nested deeper than the table's %d separators reach; %s"
              .formatted(
                  nested.length() + 1,
                  nested.length() > EXTENDED_LEVELS
                      ? "store the table as Parquet or ORC"
                      : "set the SerDe property '" + ALL_LEVELS + "'='true'"));
    }
    return (byte) nested.charAt(level);
  }

  /// The position of the first `separator` that is not escaped, or `end`.
  int find(byte separator, byte[] data, int start, int end) {
    for (int position = start; position < end; position++) {
      if (data[position] == separator) {
        return position;
      }
      if (data[position] == escape) {
        position++;
      }
    }
    return end;
  }
}
