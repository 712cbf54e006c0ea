package dev.skep.functions.time.pattern;

import static dev.skep.functions.time.pattern.TimeField.CLOCK_HOUR;
import static dev.skep.functions.time.pattern.TimeField.DAY;
import static dev.skep.functions.time.pattern.TimeField.DAY_OF_YEAR;
import static dev.skep.functions.time.pattern.TimeField.HALF_OF_DAY;
import static dev.skep.functions.time.pattern.TimeField.HOUR;
import static dev.skep.functions.time.pattern.TimeField.ISO_WEEK;
import static dev.skep.functions.time.pattern.TimeField.ISO_WEEKDAY;
import static dev.skep.functions.time.pattern.TimeField.ISO_YEAR;
import static dev.skep.functions.time.pattern.TimeField.MINUTE;
import static dev.skep.functions.time.pattern.TimeField.MONTH;
import static dev.skep.functions.time.pattern.TimeField.QUARTER;
import static dev.skep.functions.time.pattern.TimeField.SECOND;
import static dev.skep.functions.time.pattern.TimeField.SECOND_OF_DAY;
import static dev.skep.functions.time.pattern.TimeField.WEEKDAY;
import static dev.skep.functions.time.pattern.TimeField.WEEK_OF_MONTH;
import static dev.skep.functions.time.pattern.TimeField.WEEK_OF_YEAR;
import static dev.skep.functions.time.pattern.TimeField.YEAR;
import static dev.skep.functions.time.pattern.TimeField.ZONE_HOUR;
import static dev.skep.functions.time.pattern.TimeField.ZONE_MINUTE;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Compiles the SQL:2016 patterns of `CAST(… FORMAT …)`.
public final class SqlPatterns {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?i)\"(?:[^\"\\\\]|\\\\.)*+\"|[-./,';: ]+|fm|fx|y{1,4}|rrrr|rr|month|mon|mm|mi|day|dy|d{1,3}"
              + "|hh24|hh12|hh|sssss|ss|ff[1-9]?|[ap]\\.m\\.|[ap]m|q|ww?|iw|id|iy{0,3}|tz[hm]|t|z");
  private static final int LONGEST_NAME = "september".length();

  /// Pairs of sets of fields that say the same thing in two ways.
  private static final Map<Set<TimeField>, Set<TimeField>> CONFLICTS =
      Map.of(
          Set.of(YEAR, MONTH, DAY, DAY_OF_YEAR), Set.of(ISO_YEAR, ISO_WEEK, ISO_WEEKDAY),
          Set.of(DAY_OF_YEAR), Set.of(MONTH, DAY),
          Set.of(HOUR), Set.of(CLOCK_HOUR, HALF_OF_DAY),
          Set.of(SECOND_OF_DAY), Set.of(HOUR, CLOCK_HOUR, HALF_OF_DAY, MINUTE, SECOND));

  private final String pattern;
  private final int thisYear;

  /// FX, which holds for the whole pattern.
  private boolean exact;

  /// FM, which holds for the next field.
  private boolean unpadded;

  private SqlPatterns(String pattern, int thisYear) {
    this.pattern = pattern;
    this.thisYear = thisYear;
  }

  public static PiecePattern forPrinting(String pattern) {
    SqlPatterns compiler = new SqlPatterns(pattern, 0);
    PiecePattern compiled = compiler.compile();
    compiler.require(
        Collections.disjoint(compiled.fields(), Set.of(ZONE_HOUR, ZONE_MINUTE)),
        "dates and timestamps have no zone for TZH or TZM to print");
    return compiled;
  }

  /// @param thisYear lends its first digits to short years
  public static PiecePattern forReading(String pattern, int thisYear) {
    SqlPatterns compiler = new SqlPatterns(pattern, thisYear);
    PiecePattern compiled = compiler.compile();
    compiler.checkReadable(compiled.fields());
    return compiled;
  }

  private void checkReadable(List<TimeField> fields) {
    require(
        Collections.disjoint(fields, Set.of(QUARTER, WEEK_OF_YEAR, WEEK_OF_MONTH, WEEKDAY)),
        "Q, WW, W and D can be printed but not read");
    require(Set.copyOf(fields).size() == fields.size(), "it names a field twice");
    CONFLICTS.forEach(
        (some, others) ->
            require(
                Collections.disjoint(fields, some) || Collections.disjoint(fields, others),
                "it gives the day or the time in two ways"));
    require(
        fields.containsAll(List.of(YEAR, MONTH, DAY))
            || fields.containsAll(List.of(YEAR, DAY_OF_YEAR))
            || fields.containsAll(List.of(ISO_YEAR, ISO_WEEK, ISO_WEEKDAY)),
        "it needs a year with MM and DD or with DDD, or else IYYY, IW and ID");
  }

  private PiecePattern compile() {
    require(!pattern.isEmpty(), "it is empty");
    List<String> tokens = new ArrayList<>();
    Matcher matcher = TOKEN.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = matcher.end()) {
      require(
          matcher.region(at, pattern.length()).lookingAt(),
          "it has no element at '" + pattern.substring(at) + "'; put plain text in double quotes");
      tokens.add(matcher.group());
    }
    exact = tokens.removeIf("fx"::equalsIgnoreCase);
    List<Piece> pieces = new ArrayList<>();
    for (String token : tokens) {
      boolean modifies = token.equalsIgnoreCase("fm");
      if (!modifies) {
        Piece piece = piece(token);
        require(!unpadded || piece instanceof Piece.OfField, "FM must come just before a field");
        pieces.add(piece);
      }
      unpadded = modifies;
    }
    require(!unpadded, "FM must come just before a field");
    return new PiecePattern(pieces);
  }

  private Piece piece(String token) {
    String lower = token.toLowerCase(Locale.ROOT);
    return switch (lower) {
      case "y", "yy", "yyy", "yyyy" -> year(YEAR, token.length(), token.length(), false);
      case "rr", "rrrr" -> year(YEAR, token.length(), exact ? token.length() : 4, true);
      case "i", "iy", "iyy", "iyyy" -> year(ISO_YEAR, token.length(), token.length(), false);
      case "q" -> digits(QUARTER, 1);
      case "mm" -> digits(MONTH, 2);
      case "dd" -> digits(DAY, 2);
      case "ddd" -> digits(DAY_OF_YEAR, 3);
      case "d" -> digits(WEEKDAY, 1);
      case "ww" -> digits(WEEK_OF_YEAR, 2);
      case "w" -> digits(WEEK_OF_MONTH, 1);
      case "iw" -> digits(ISO_WEEK, 2);
      case "id" -> new Piece.Digits(ISO_WEEKDAY, unpadded ? 1 : 2, 1, 2);
      case "hh24" -> digits(HOUR, 2);
      case "hh", "hh12" -> digits(CLOCK_HOUR, 2);
      case "mi" -> digits(MINUTE, 2);
      case "ss" -> digits(SECOND, 2);
      case "sssss" -> digits(SECOND_OF_DAY, 5);
      case "tzh" -> digits(ZONE_HOUR, 2);
      case "tzm" -> digits(ZONE_MINUTE, 2);
      case "ff" -> new Piece.Fraction(0, 1, Piece.Fraction.NANO_DIGITS);
      case "month", "mon" -> name(MONTH, Names.MONTHS, token, lower.equals("month"));
      case "day", "dy" -> name(ISO_WEEKDAY, Names.WEEKDAYS, token, lower.equals("day"));
      case "am", "pm", "a.m.", "p.m." -> halfOfDay(token);
      case "t", "z" -> new Piece.Text(token.toUpperCase(Locale.ROOT));
      default -> variable(token);
    };
  }

  private Piece variable(String token) {
    if (token.startsWith("\"")) {
      return new Piece.Text(token.substring(1, token.length() - 1).replaceAll("\\\\(.)", "$1"));
    }
    if (Piece.Separators.isSeparator(token.charAt(0))) {
      return exact ? new Piece.Text(token) : new Piece.Separators(new Piece.Text(token));
    }
    int width = token.charAt(2) - '0';
    return new Piece.Fraction(width, least(width), width);
  }

  private Piece year(TimeField field, int kept, int most, boolean rounds) {
    return new Piece.Year(
        new Piece.Digits(field, unpadded ? 1 : kept, least(kept), most), kept, thisYear, rounds);
  }

  private Piece digits(TimeField field, int width) {
    return new Piece.Digits(field, unpadded ? 1 : width, least(width), width);
  }

  private int least(int width) {
    return exact && !unpadded ? width : 1;
  }

  /// Names take the letter case of the token.
  private Piece name(TimeField field, List<String> names, String token, boolean isFull) {
    List<String> words = isFull ? names : Names.shortened(names);
    List<String> padded =
        isFull && !unpadded
            ? words.stream().map(word -> word + " ".repeat(LONGEST_NAME - word.length())).toList()
            : words;
    UnaryOperator<String> letterCase =
        Character.isLowerCase(token.charAt(0))
            ? UnaryOperator.identity()
            : Character.isLowerCase(token.charAt(1))
                ? Names::capitalised
                : word -> word.toUpperCase(Locale.ROOT);
    return new Piece.Name(field, padded.stream().map(letterCase).toList(), exact ? padded : words);
  }

  private Piece halfOfDay(String token) {
    List<String> dotted = List.of("a.m.", "p.m.");
    List<String> words = token.contains(".") ? dotted : Names.HALVES;
    return new Piece.Name(
        HALF_OF_DAY,
        Character.isLowerCase(token.charAt(0))
            ? words
            : words.stream().map(word -> word.toUpperCase(Locale.ROOT)).toList(),
        exact ? words : Stream.concat(dotted.stream(), Names.HALVES.stream()).toList());
  }

  private void require(boolean holds, String reason) {
    if (!holds) {
      throw new SkepException(
          ErrorCode.WRONG_ARGUMENTS, "Bad FORMAT pattern '%s': %s".formatted(pattern, reason));
    }
  }
}
