package dev.skep.planner.optimise;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.VarcharType;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Cast;
import dev.skep.engine.expression.Expression.In;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.planner.logical.Predicates;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Compares a value with constants in its own type where it was cast to a wider one, so that scans
/// can test it against statistics and dictionaries.
final class CastUnwrapping {
  private CastUnwrapping() {}

  static Expression comparison(String operator, Expression value, Literal constant) {
    if (value instanceof Cast cast && keepsOrder(cast.input().type(), cast.type())) {
      // Between two values of the narrow type, `x < 2.5` is `x < 3` and `x <= 2.5` is `x <= 2`.
      RoundingMode rounding =
          switch (operator) {
            case "<", ">=" -> RoundingMode.CEILING;
            case "<=", ">" -> RoundingMode.FLOOR;
            default -> RoundingMode.UNNECESSARY;
          };
      Literal narrow = narrow(constant, cast.input().type(), rounding);
      if (narrow != null) {
        return comparison(operator, cast.input(), narrow);
      }
    }
    return Predicates.test(operator, value, constant);
  }

  static Expression in(In in) {
    if (in.candidates().size() == 1
        && in.candidates().getFirst().value() != null
        && !in.value().type().isNested()) {
      return comparison("=", in.value(), in.candidates().getFirst());
    }
    if (!(in.value() instanceof Cast cast) || !keepsOrder(cast.input().type(), cast.type())) {
      return in;
    }
    List<Literal> candidates = new ArrayList<>();
    for (Literal candidate : in.candidates()) {
      Literal narrow = narrow(candidate, cast.input().type(), RoundingMode.UNNECESSARY);
      if (narrow == null) {
        return in;
      }
      candidates.add(narrow);
    }
    return in(new In(cast.input(), candidates));
  }

  /// Whether the cast never fails and gives different values for different ones, in their order.
  private static boolean keepsOrder(DataType from, DataType to) {
    if (from.isIntegral() && to.isIntegral()) {
      return wholeDigits(from) <= wholeDigits(to);
    }
    if (to instanceof DecimalType wide && (from.isIntegral() || from instanceof DecimalType)) {
      return wholeDigits(from) <= wholeDigits(wide) && scale(from) <= wide.scale();
    }
    return (from.isIntegral() && from != Primitive.BIGINT && to == Primitive.DOUBLE)
        || (from == Primitive.DATE && to == Primitive.TIMESTAMP)
        || (from instanceof VarcharType && to == Primitive.STRING);
  }

  private static @Nullable Literal narrow(Literal constant, DataType type, RoundingMode rounding) {
    Object value = constant.value();
    Object narrow =
        switch (value) {
          case Long number -> number(BigDecimal.valueOf(number), type, rounding);
          case BigDecimal number -> number(number, type, rounding);
          case Double number when Double.isFinite(number) ->
              number(new BigDecimal(number), type, rounding);
          case LocalDateTime time when time.toLocalTime().equals(LocalTime.MIDNIGHT) ->
              time.toLocalDate();
          case String text
              when type instanceof VarcharType varchar && text.length() <= varchar.length() ->
              text;
          case null, default -> null;
        };
    return narrow == null && value != null ? null : new Literal(type, narrow);
  }

  private static @Nullable Object number(BigDecimal number, DataType type, RoundingMode rounding) {
    if (rounding == RoundingMode.UNNECESSARY && number.stripTrailingZeros().scale() > scale(type)) {
      return null;
    }
    BigDecimal rounded = number.setScale(scale(type), rounding);
    if (type instanceof DecimalType decimal) {
      return rounded.precision() <= decimal.precision() ? rounded : null;
    }
    return rounded.unscaledValue().bitLength() < bits(type) ? rounded.longValue() : null;
  }

  private static int scale(DataType type) {
    return type instanceof DecimalType decimal ? decimal.scale() : 0;
  }

  private static int wholeDigits(DataType type) {
    return type instanceof DecimalType decimal
        ? decimal.precision() - decimal.scale()
        : (int) Math.ceil((bits(type) - 1) * Math.log10(2));
  }

  private static int bits(DataType integer) {
    return Byte.SIZE << (((Primitive) integer).ordinal() - Primitive.TINYINT.ordinal());
  }
}
