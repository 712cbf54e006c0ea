package dev.skep.formats.load;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.functions.text.Ascii;
import java.io.Serializable;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One way in which people write the values of a type.
sealed interface Spelling extends Serializable {
  /// Turns a field into the text that Hive would write for it, or null if it is not in this
  /// spelling.
  @FunctionalInterface
  interface Translator {
    @Nullable String translate(String field);
  }

  Translator translator();

  /// All ways for a type, with Hive's own first.
  static List<Spelling> of(DataType type) {
    if (type.isNumeric()) {
      return List.of(new Numeral('.', type), new Numeral(',', type));
    }
    if (type == Primitive.DATE || type == Primitive.TIMESTAMP) {
      return Stream.of("uuuu-M-d", "uuuuMMdd", "d-M-uuuu", "M-d-uuuu")
          .<Spelling>map(order -> new Time(order, type == Primitive.TIMESTAMP))
          .toList();
    }
    return List.of(type == Primitive.BOOLEAN ? new Truth() : new Verbatim());
  }

  record Verbatim() implements Spelling {
    @Override
    public Translator translator() {
      return field -> field;
    }
  }

  record Truth() implements Spelling {
    @Override
    public Translator translator() {
      return field ->
          switch (field.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> "true";
            case "false", "f", "no", "n", "0" -> "false";
            default -> null;
          };
    }
  }

  /// Digits may be grouped in threes, by spaces, apostrophes or the mark that is not the `point`.
  record Numeral(char point, DataType type) implements Spelling {
    @Override
    public Translator translator() {
      String marks = "[%s' \u00A0\u202F\u2019]".formatted(point == '.' ? ',' : '.');
      Matcher number =
          Pattern.compile(
                  "\\+?(?<sign>[-\u2212])?(?=[%1$s]?\\d)(?<whole>\\d*|[1-9]\\d{0,2}(?:%2$s\\d{3})+)(?:[%1$s](?<part>\\d*))?(?<power>[eE][-+]?\\d{1,3})?"
                      .formatted(point, marks))
              .matcher("");
      return field -> {
        if (!number.reset(field).matches()) {
          return type.layout() == Layout.DOUBLE && field.matches("NaN|-?Infinity") ? field : null;
        }
        String whole = number.group("whole");
        String part = Objects.requireNonNullElse(number.group("part"), "");
        boolean isPlain = whole.chars().allMatch(Ascii::isDigit);
        String digits =
            (number.group("sign") == null ? "" : "-")
                + (isPlain ? whole : whole.replaceAll("\\D", ""));
        if (type.isIntegral()) {
          // 1.2E+15 is what a spreadsheet leaves of a long number whose digits it has lost.
          return number.group("power") == null && part.chars().allMatch(digit -> digit == '0')
              ? digits
              : null;
        }
        return digits
            + (part.isEmpty() ? "" : "." + part)
            + Objects.requireNonNullElse(number.group("power"), "");
      };
    }
  }

  /// A date with its numbers in one order, or with a month's name, and for a timestamp any time of
  /// day.
  record Time(String order, boolean keepsTime) implements Spelling {
    private static final Pattern PARTS =
        Pattern.compile(
            "(?i)(.*?)(?:[ T,]+(\\d{1,2}):(\\d\\d)(?::(\\d\\d)([.,]\\d{1,9})?)? ?([AP]M)?)?");
    private static final Pattern GAPS = Pattern.compile("[-/., ]+");

    private static final List<DateTimeFormatter> NAMED =
        Stream.of("d-MMM-uuuu", "d-MMMM-uuuu", "MMM-d-uuuu", "MMMM-d-uuuu")
            .map(Time::formatter)
            .toList();

    @Override
    public Translator translator() {
      DateTimeFormatter numbered = formatter(order);
      return field -> {
        Matcher parts = PARTS.matcher(field);
        if (!parts.matches()) {
          return null;
        }
        String text = GAPS.matcher(parts.group(1)).replaceAll("-");
        LocalDate date =
            date(text, text.chars().anyMatch(Character::isLetter) ? NAMED : List.of(numbered));
        String clock = clock(parts);
        if (date == null || clock == null) {
          return null;
        }
        return keepsTime
            ? date + " " + clock
            : clock.matches("0+:00:00(\\.0*)?") ? date.toString() : null;
      };
    }

    private static @Nullable LocalDate date(String text, List<DateTimeFormatter> formatters) {
      for (DateTimeFormatter formatter : formatters) {
        try {
          return LocalDate.parse(text, formatter);
        } catch (DateTimeException _) {
          // The next one may fit.
        }
      }
      return null;
    }

    private static @Nullable String clock(Matcher parts) {
      if (parts.group(2) == null) {
        return "00:00:00";
      }
      int hour = Integer.parseInt(parts.group(2));
      String half = parts.group(6);
      if (half != null && (hour < 1 || hour > 12)) {
        return null;
      }
      return (half == null ? hour : hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0))
          + ":"
          + parts.group(3)
          + ":"
          + Objects.requireNonNullElse(parts.group(4), "00")
          + Objects.requireNonNullElse(parts.group(5), "").replace(',', '.');
    }

    private static DateTimeFormatter formatter(String pattern) {
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(pattern)
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);
    }
  }
}
