package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.STRING;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongBuilder;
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
import dev.skep.functions.text.TimestampParser;
import dev.skep.functions.time.pattern.JavaPattern;
import dev.skep.functions.typing.Parameters;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/// The functions that print and read times by a pattern.
public final class FormatFunctions implements FunctionFamily {
  public interface Printing {
    void apply(Wide time, Bytes pattern, BytesBuilder out);
  }

  public interface Reading {
    void apply(Bytes text, Bytes pattern, LongBuilder out);
  }

  private static final FlatVector USUAL = Values.toVector(STRING, List.of("yyyy-MM-dd HH:mm:ss"));

  @Override
  public String title() {
    return "Dates and times as text";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "date_format",
                "date_format(timestamp, pattern)",
                "A time printed by a pattern of Java's `DateTimeFormatter`, such as `yyyy-MM-dd HH:mm`, or of `SimpleDateFormat` if `hive.datetime.formatter` is `SIMPLE`. A bad pattern gives NULL."),
            FormatFunctions::bindDateFormat),
        new Scalar(
            Help.of(
                "from_unixtime",
                "from_unixtime(seconds[, pattern])",
                "The time so many seconds after 1970 began in UTC, on the session's clock, as text. Patterns are as for `date_format`."),
            FormatFunctions::bindFromUnixTime),
        new Scalar(
            Help.of(
                "to_unix_timestamp",
                "to_unix_timestamp(time[, pattern])",
                "The seconds from the start of 1970 in UTC to a time on the session's clock. Text is read by the pattern, `yyyy-MM-dd HH:mm:ss` by default, and gives NULL if it does not fit."),
            FormatFunctions::bindToUnixTime),
        new Scalar(
            Help.of(
                "unix_timestamp",
                "unix_timestamp([time[, pattern]])",
                "Like `to_unix_timestamp`. With no arguments, for the moment when the statement began."),
            call ->
                call.arity() == 0
                    ? ClockFunctions.constant(call, BIGINT, call.context().now().getEpochSecond())
                    : bindToUnixTime(call)),
        new Scalar(
            Help.of(
                "$cast_format",
                "$cast_format(value, pattern, target)",
                "`CAST(value AS type FORMAT pattern)`; `target` is a NULL of that type."),
            FormattedCast::bind));
  }

  private static BoundScalar bindDateFormat(CallSite call) {
    return BoundScalar.strict(
        Parameters.of(call, 2, TimeParameters::instant, Parameters::onlyText),
        STRING,
        () -> {
          Prepared<Optional<JavaPattern>> patterns =
              new Prepared<>(pattern -> compileIfGood(pattern, call));
          return Kernel.loop(
              Printing.class,
              (instant, pattern, out) -> {
                Optional<JavaPattern> compiled = patterns.of(pattern);
                if (compiled.isPresent()) {
                  compiled.get().append(instant.value(), instant.extension(), out);
                } else {
                  out.appendNull();
                }
              });
        });
  }

  private static BoundScalar bindFromUnixTime(CallSite call) {
    List<DataType> parameters = Parameters.of(call, 1, Parameters::integral, Parameters::onlyText);
    Function<String, JavaPattern> compiler =
        checked(call, 1, pattern -> JavaPattern.of(pattern, call.context()));
    return BoundScalar.strict(
        parameters,
        STRING,
        () -> {
          Prepared<JavaPattern> patterns =
              new Prepared<>(pattern -> compiler.apply(pattern.toString()));
          return Kernel.withDefault(
              1,
              USUAL,
              Kernel.loop(
                  Printing.class,
                  (seconds, pattern, out) -> {
                    if (Times.isInRange(seconds.value())) {
                      patterns
                          .of(pattern)
                          .append(seconds.value() * Times.MICROS_PER_SECOND, 0, out);
                    } else {
                      out.appendNull();
                    }
                  }));
        });
  }

  private static BoundScalar bindToUnixTime(CallSite call) {
    List<DataType> parameters =
        Parameters.of(call, 1, FormatFunctions::textOrInstant, Parameters::onlyText);
    if (parameters.getFirst() != STRING) {
      // A time needs no pattern, so a NULL one does no harm.
      return BoundScalar.nullAware(
          parameters,
          BIGINT,
          () -> Kernel.onFirst(Kernel.loop(LongUnaryOperator.class, Times::epochSecond)));
    }
    boolean isPlain = call.arity() == 1 && !JavaPattern.isSimple(call.context());
    return BoundScalar.strict(
        parameters,
        BIGINT,
        () ->
            isPlain
                ? readTimestamp(call.context().zone())
                : Kernel.withDefault(1, USUAL, readByPattern(call)));
  }

  private static DataType textOrInstant(CallSite call, int index) {
    return call.type(index).isText() ? STRING : TimeParameters.instant(call, index);
  }

  private static Kernel readTimestamp(ZoneId zone) {
    TimestampParser parser = TimestampParser.forField();
    ZoneOffsets clock = new ZoneOffsets(zone);
    return Kernel.loop(
        Bodies.BytesToOptionalLong.class,
        (text, out) -> {
          if (parser.parse(text)) {
            out.append(Times.epochSecond(clock.toInstant(parser.value())));
          } else {
            out.appendNull();
          }
        });
  }

  private static Kernel readByPattern(CallSite call) {
    Prepared<Optional<JavaPattern>> patterns =
        new Prepared<>(pattern -> compileIfGood(pattern, call));
    return Kernel.loop(
        Reading.class,
        (text, pattern, out) -> {
          Optional<JavaPattern> compiled = patterns.of(pattern);
          long seconds =
              compiled.isPresent() ? compiled.get().epochSecond(text) : JavaPattern.INVALID;
          if (seconds == JavaPattern.INVALID) {
            out.appendNull();
          } else {
            out.append(seconds);
          }
        });
  }

  private static Optional<JavaPattern> compileIfGood(Bytes pattern, CallSite call) {
    try {
      return Optional.of(JavaPattern.of(pattern.toString(), call.context()));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  /// A compiler that refuses a bad pattern, at once if argument `index` is a constant.
  static Function<String, JavaPattern> checked(
      CallSite call, int index, Function<String, JavaPattern> compiler) {
    Function<String, JavaPattern> checked =
        pattern -> {
          try {
            return compiler.apply(pattern);
          } catch (IllegalArgumentException e) {
            throw call.wrong("'%s' is not a date pattern: %s".formatted(pattern, e.getMessage()));
          }
        };
    if (index < call.arity()) {
      var _ = call.constant(index, String.class).map(checked);
    }
    return checked;
  }
}
