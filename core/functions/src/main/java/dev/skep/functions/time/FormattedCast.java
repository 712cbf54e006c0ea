package dev.skep.functions.time;

import static dev.skep.columns.type.Primitive.DATE;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.columns.type.Primitive.TIMESTAMP;
import static dev.skep.columns.type.Primitive.VOID;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.time.pattern.PiecePattern;
import dev.skep.functions.time.pattern.SqlPatterns;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// `CAST(value AS type FORMAT pattern)`. Text that does not fit the pattern becomes NULL.
final class FormattedCast {
  private FormattedCast() {}

  static BoundScalar bind(CallSite call) {
    call.requireArity(3);
    DataType from = call.type(0);
    DataType to = call.type(2);
    String pattern = Parameters.constant(call, 1, String.class, "a constant pattern");
    FunctionContext context = call.context();
    if ((isPlainTime(from) || from == VOID) && to.isText()) {
      SqlPatterns.forPrinting(pattern);
      return BoundScalar.nullAware(
          List.of(TIMESTAMP, STRING, to),
          to,
          () -> Kernel.onFirst(print(pattern)).andThen(Casts.kernel(STRING, to, context)));
    }
    if ((from.isText() || from == VOID) && isPlainTime(to)) {
      int year = context.now().atZone(context.zone()).getYear();
      SqlPatterns.forReading(pattern, year);
      return BoundScalar.nullAware(
          List.of(STRING, STRING, to),
          to,
          () ->
              Kernel.onFirst(SqlPatterns.forReading(pattern, year).kernel())
                  .andThen(Casts.kernel(TIMESTAMP, to, context)));
    }
    throw new SkepException(
        ErrorCode.TYPE_MISMATCH,
        "CAST with FORMAT converts between text and DATE or TIMESTAMP, not from %s to %s"
            .formatted(from, to));
  }

  private static Kernel print(String pattern) {
    PiecePattern printer = SqlPatterns.forPrinting(pattern);
    return Kernel.loop(
        Bodies.WideToBytes.class,
        (time, out) -> printer.append(time.value(), time.extension(), out));
  }

  private static boolean isPlainTime(DataType type) {
    return type == DATE || type == TIMESTAMP;
  }
}
