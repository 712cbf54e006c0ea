package dev.skep.functions.time.pattern;

import static dev.skep.functions.time.pattern.TimeField.CLOCK_HOUR;
import static dev.skep.functions.time.pattern.TimeField.DAY;
import static dev.skep.functions.time.pattern.TimeField.DAY_OF_YEAR;
import static dev.skep.functions.time.pattern.TimeField.HALF_OF_DAY;
import static dev.skep.functions.time.pattern.TimeField.HOUR;
import static dev.skep.functions.time.pattern.TimeField.ISO_WEEKDAY;
import static dev.skep.functions.time.pattern.TimeField.MINUTE;
import static dev.skep.functions.time.pattern.TimeField.MONTH;
import static dev.skep.functions.time.pattern.TimeField.NANO;
import static dev.skep.functions.time.pattern.TimeField.QUARTER;
import static dev.skep.functions.time.pattern.TimeField.SECOND;
import static dev.skep.functions.time.pattern.TimeField.YEAR;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Compiles the common elements of Java's date patterns: those that `DateTimeFormatter` and
/// `SimpleDateFormat` treat alike, or nearly.
final class JavaPieces {
  private static final Pattern TOKEN =
      Pattern.compile("'[^'0-9]+'(?!')|([a-zA-Z])\\1*+|[^a-zA-Z0-9'\\[\\]{}#]+");
  private static final List<Set<TimeField>> READABLE_CLOCKS =
      List.of(
          Set.of(),
          Set.of(HOUR),
          Set.of(HOUR, MINUTE),
          Set.of(HOUR, MINUTE, SECOND),
          Set.of(HOUR, MINUTE, SECOND, NANO),
          Set.of(CLOCK_HOUR, HALF_OF_DAY, MINUTE),
          Set.of(CLOCK_HOUR, HALF_OF_DAY, MINUTE, SECOND));

  private JavaPieces() {}

  /// Gives null for a pattern with any rarer element.
  static @Nullable PiecePattern forPrinting(String pattern, boolean isSimple) {
    List<Piece> pieces = pieces(pattern, isSimple);
    return pieces == null ? null : new PiecePattern(pieces);
  }

  /// Gives null unless the pattern fixes a time in one plain way.
  static @Nullable PiecePattern forReading(String pattern, boolean isSimple) {
    List<Piece> pieces = pieces(pattern, isSimple);
    if (pieces == null || hasUnclearDigits(pieces, isSimple)) {
      return null;
    }
    PiecePattern compiled = new PiecePattern(pieces);
    Set<TimeField> clock = new HashSet<>(compiled.fields());
    boolean hasDate = clock.remove(YEAR) && clock.remove(MONTH) && clock.remove(DAY);
    return hasDate
            && compiled.fields().size() == clock.size() + 3
            && READABLE_CLOCKS.contains(clock)
        ? compiled
        : null;
  }

  /// Whether a number of no fixed width touches another field, or a short year's century depends on
  /// today.
  private static boolean hasUnclearDigits(List<Piece> pieces, boolean isSimple) {
    for (int i = 0; i < pieces.size(); i++) {
      boolean isUnclear =
          switch (pieces.get(i)) {
            case Piece.Digits digits ->
                digits.least() < digits.most()
                    && (isField(pieces, i - 1) || isField(pieces, i + 1));
            case Piece.Year year -> isSimple && year.kept() < 4;
            case Piece.Text _, Piece.Separators _, Piece.Fraction _, Piece.Name _ -> false;
          };
      if (isUnclear) {
        return true;
      }
    }
    return false;
  }

  private static boolean isField(List<Piece> pieces, int index) {
    return index >= 0 && index < pieces.size() && pieces.get(index) instanceof Piece.OfField;
  }

  private static @Nullable List<Piece> pieces(String pattern, boolean isSimple) {
    List<Piece> pieces = new ArrayList<>();
    Matcher matcher = TOKEN.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = matcher.end()) {
      if (!matcher.region(at, pattern.length()).lookingAt()) {
        return null;
      }
      String token = matcher.group();
      Piece piece =
          matcher.group(1) == null
              ? new Piece.Text(token.replace("'", ""))
              : field(token, isSimple);
      if (piece == null) {
        return null;
      }
      pieces.add(piece);
    }
    return pieces;
  }

  private static @Nullable Piece field(String token, boolean isSimple) {
    int width = token.length();
    return switch (token) {
      case "yy", "yyyy" ->
          new Piece.Year(new Piece.Digits(YEAR, width, width, width), width, 2000, false);
      case "y" -> new Piece.Year(new Piece.Digits(YEAR, 1, 4, 4), 4, 0, false);
      case "uuuu" -> isSimple ? null : field("yyyy", false);
      case "M", "MM" -> new Piece.Digits(MONTH, width, width, 2);
      case "d", "dd" -> new Piece.Digits(DAY, width, width, 2);
      case "D", "DDD" -> new Piece.Digits(DAY_OF_YEAR, width, width, 3);
      case "H", "HH" -> new Piece.Digits(HOUR, width, width, 2);
      case "h", "hh" -> new Piece.Digits(CLOCK_HOUR, width, width, 2);
      case "m", "mm" -> new Piece.Digits(MINUTE, width, width, 2);
      case "s", "ss" -> new Piece.Digits(SECOND, width, width, 2);
      case "Q" -> isSimple ? null : new Piece.Digits(QUARTER, 1, 1, 1);
      case "MMM" -> name(MONTH, Names.shortened(Names.MONTHS));
      case "MMMM" -> name(MONTH, Names.MONTHS);
      case "E", "EE", "EEE" -> name(ISO_WEEKDAY, Names.shortened(Names.WEEKDAYS));
      case "EEEE" -> name(ISO_WEEKDAY, Names.WEEKDAYS);
      case "a" -> new Piece.Name(HALF_OF_DAY, List.of("AM", "PM"), Names.HALVES);
      default ->
          token.matches(isSimple ? "SSS" : "S{1,9}")
              ? new Piece.Fraction(width, width, width)
              : null;
    };
  }

  private static Piece name(TimeField field, List<String> names) {
    return new Piece.Name(field, names.stream().map(Names::capitalised).toList(), names);
  }
}
