package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.DATE;
import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.STRING;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Wide;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.text.TimeText;
import dev.skep.functions.time.pattern.JavaPattern;
import dev.skep.functions.typing.Parameters;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;

/// The functions that move along the calendar.
public final class DateFunctions implements FunctionFamily {
  public interface DateAndWord {
    void apply(long date, Bytes word, BytesBuilder out);
  }

  public interface MonthsLater {
    void apply(Wide time, long months, Bytes pattern, BytesBuilder out);
  }

  public interface MonthsBetween {
    double apply(long end, long start, boolean rounds);
  }

  private static final FlatVector PLAIN_DATE = Values.toVector(STRING, List.of("yyyy-MM-dd"));

  @Override
  public String title() {
    return "Calendar arithmetic";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "to_date",
                "to_date(timestamp)",
                "The date of a timestamp, or of text that starts with one."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 1, TimeParameters::date),
                    DATE,
                    () -> Kernel.FIRST_ARGUMENT)),
        new Scalar(
            Help.of("date_add", "date_add(date, days)", "The date so many days later."),
            call -> moveByDays(call, 1)),
        new Scalar(
            Help.of("date_sub", "date_sub(date, days)", "The date so many days earlier."),
            call -> moveByDays(call, -1)),
        new Scalar(
            Help.of(
                "datediff",
                "datediff(end, start)",
                "The days from `start` to `end`. Times of day do not count."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 2, TimeParameters::date, TimeParameters::date),
                    INT,
                    () -> Kernel.loop(LongBinaryOperator.class, (end, start) -> end - start))),
        new Scalar(
            Help.of(
                "add_months",
                "add_months(time, months[, pattern])",
                "The date so many months later, as text. The last day of a month stays the last. The pattern is one of Java's `SimpleDateFormat`."),
            DateFunctions::bindAddMonths),
        new Scalar(
            Help.of(
                "months_between",
                "months_between(end, start[, round])",
                "The months from `start` to `end`: whole if both fall on the same day of the month or both on the last, else with a fraction of a 31-day month, rounded to 8 decimals unless `round` is false."),
            call ->
                BoundScalar.strict(
                    Parameters.of(
                        call,
                        2,
                        TimeParameters::timestamp,
                        TimeParameters::timestamp,
                        Parameters::bool),
                    DOUBLE,
                    () ->
                        Kernel.withDefault(
                            2,
                            LongVector.of(1),
                            Kernel.loop(MonthsBetween.class, DateFunctions::monthsBetween)))),
        new Scalar(
            Help.of("last_day", "last_day(date)", "The last day of a date's month, as text."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 1, TimeParameters::date),
                    STRING,
                    () ->
                        Kernel.loop(
                            Bodies.LongToBytes.class,
                            (date, out) -> append(Dates.endOfMonth(date), out)))),
        new Scalar(
            Help.of(
                "next_day",
                "next_day(date, weekday)",
                "The first later date that falls on a weekday, as text. The weekday is an English name, or its first two or three letters."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 2, TimeParameters::date, Parameters::onlyText),
                    STRING,
                    DateFunctions::nextDay)));
  }

  private static BoundScalar moveByDays(CallSite call, int sign) {
    return BoundScalar.strict(
        Parameters.of(call, 2, TimeParameters::date, TimeParameters::count),
        DATE,
        () -> TimeArithmetic.dateByDays(sign));
  }

  private static BoundScalar bindAddMonths(CallSite call) {
    List<DataType> parameters =
        Parameters.of(
            call, 2, TimeParameters::timestamp, TimeParameters::count, Parameters::onlyText);
    Function<String, JavaPattern> compiler =
        FormatFunctions.checked(call, 2, JavaPattern::proleptic);
    return BoundScalar.strict(
        parameters, STRING, () -> Kernel.withDefault(2, PLAIN_DATE, addMonths(compiler)));
  }

  private static Kernel addMonths(Function<String, JavaPattern> compiler) {
    Prepared<JavaPattern> patterns = new Prepared<>(pattern -> compiler.apply(pattern.toString()));
    return Kernel.loop(
        MonthsLater.class,
        (time, months, pattern, out) -> {
          long date = Times.date(time.value());
          if (!TimeArithmetic.canMove(date, months)) {
            out.appendNull();
            return;
          }
          long later =
              date == Dates.endOfMonth(date)
                  ? Dates.plusMonths(date + 1, months) - 1
                  : Dates.plusMonths(date, months);
          patterns
              .of(pattern)
              .append(time.value() + (later - date) * Times.MICROS_PER_DAY, time.extension(), out);
        });
  }

  private static double monthsBetween(long end, long start, boolean rounds) {
    int last = Dates.fields(Times.date(end));
    int first = Dates.fields(Times.date(start));
    int months =
        (Dates.yearOf(last) - Dates.yearOf(first)) * Dates.MONTHS_PER_YEAR
            + Dates.monthOf(last)
            - Dates.monthOf(first);
    int days = Dates.dayOf(last) - Dates.dayOf(first);
    if (days == 0 || (endsMonth(last) && endsMonth(first))) {
      return months;
    }
    long seconds =
        days * 86_400L
            + Times.timeOfDay(end) / Times.MICROS_PER_SECOND
            - Times.timeOfDay(start) / Times.MICROS_PER_SECOND;
    double exact = months + seconds / (31 * 86_400.0);
    return rounds ? Math.copySign(Math.floor(Math.abs(exact) * 1e8 + 0.5), exact) / 1e8 : exact;
  }

  private static boolean endsMonth(int fields) {
    return Dates.dayOf(fields) == Dates.lengthOfMonth(Dates.yearOf(fields), Dates.monthOf(fields));
  }

  private static Kernel nextDay() {
    Prepared<Integer> weekdays = new Prepared<>(DateFunctions::isoWeekday);
    return Kernel.loop(
        DateAndWord.class,
        (date, name, out) -> {
          int weekday = weekdays.of(name);
          if (weekday == 0) {
            out.appendNull();
          } else {
            append(
                date
                    + 1
                    + Math.floorMod(weekday - Dates.isoDayOfWeek(date + 1), Dates.DAYS_PER_WEEK),
                out);
          }
        });
  }

  /// Gives 0 for a word that names no day.
  private static int isoWeekday(Bytes word) {
    String given = word.toString().toLowerCase(Locale.ROOT);
    for (DayOfWeek day : DayOfWeek.values()) {
      String name = day.name().toLowerCase(Locale.ROOT);
      if (List.of(name, name.substring(0, 2), name.substring(0, 3)).contains(given)) {
        return day.getValue();
      }
    }
    return 0;
  }

  static void append(long date, BytesBuilder out) {
    TimeText.writeDate(date, out);
    out.endValue();
  }
}
