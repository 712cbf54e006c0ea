package dev.skep.planner.bind.scalar;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.hiveql.tree.Term;
import java.time.Duration;
import java.util.regex.Pattern;

/// Binds date, timestamp and interval literals. Unlike a cast, a literal that does not parse is an
/// error.
public final class TimeLiterals {
  private static final Pattern TIMESTAMP =
      Pattern.compile(" *\\d+-\\d+-\\d+([ T]\\d+:\\d+(:\\d+(\\.\\d*)?)?)? *");

  private TimeLiterals() {}

  public static Expression bind(Calls calls, Term.TypedLiteral literal) {
    Expression value = calls.convert(new Literal(Primitive.STRING, literal.text()), literal.type());
    boolean hasMore =
        literal.type() == Primitive.TIMESTAMP && !TIMESTAMP.matcher(literal.text()).matches();
    if (hasMore || isNull(value)) {
      throw Errors.invalid(
          literal.position(), "'%s' is not a valid %s".formatted(literal.text(), literal.type()));
    }
    return value;
  }

  public static Expression interval(Calls calls, Expression amount, Term.IntervalUnit unit) {
    Expression interval =
        switch (unit) {
          case YEAR_TO_MONTH -> calls.cast(amount, Primitive.INTERVAL_YEAR_MONTH);
          case DAY_TO_SECOND -> calls.cast(amount, Primitive.INTERVAL_DAY_TIME);
          case YEAR -> calls.call("$months", amount, Calls.integer(12));
          case MONTH -> calls.call("$months", amount, Calls.integer(1));
          case DAY -> seconds(calls, amount, Duration.ofDays(1));
          case HOUR -> seconds(calls, amount, Duration.ofHours(1));
          case MINUTE -> seconds(calls, amount, Duration.ofMinutes(1));
          case SECOND -> seconds(calls, amount, Duration.ofSeconds(1));
        };
    if (isNull(interval) && amount instanceof Literal(_, Object value) && value != null) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "'%s' is not a valid interval of %s".formatted(value, unit.name().replace('_', ' ')));
    }
    return interval;
  }

  private static Expression seconds(Calls calls, Expression amount, Duration unit) {
    return calls.call("$seconds", amount, Calls.integer(unit.toSeconds()));
  }

  private static boolean isNull(Expression expression) {
    return expression instanceof Literal literal && literal.value() == null;
  }
}
