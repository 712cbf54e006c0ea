package dev.skep.planner.estimate;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.And;
import dev.skep.engine.expression.Expression.Call;
import dev.skep.engine.expression.Expression.Case;
import dev.skep.engine.expression.Expression.Cast;
import dev.skep.engine.expression.Expression.Coalesce;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.FieldAccess;
import dev.skep.engine.expression.Expression.In;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.Or;
import dev.skep.planner.logical.Predicates.Comparison;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The share of rows that meet conditions, from the ranges and numbers of their columns' values.
public final class Selectivity {
  private static final double UNKNOWN = 0.25;
  private static final double LEAST = 1e-12;

  private Selectivity() {}

  public static double of(List<Expression> conjuncts, Function<Expression, ColumnEstimate> values) {
    Map<Expression, Interval> intervals = new HashMap<>();
    double share = 1;
    for (Expression conjunct : conjuncts) {
      Comparison bound = bound(conjunct, values);
      if (bound == null) {
        share *= of(conjunct, values);
      } else {
        intervals.merge(
            bound.left(), Interval.of(bound, values.apply(bound.left())), Interval::and);
      }
    }
    for (Map.Entry<Expression, Interval> interval : intervals.entrySet()) {
      ColumnEstimate value = values.apply(interval.getKey());
      share *=
          Math.max(interval.getValue().width(), 1 / value.distinct()) * (1 - value.nullShare());
    }
    return Math.clamp(share, LEAST, 1);
  }

  static double of(List<Expression> conjuncts, Estimate input) {
    return of(conjuncts, input::of);
  }

  /// The condition, if it bounds a value whose range is known by a constant.
  static @Nullable Comparison bound(
      Expression condition, Function<Expression, ColumnEstimate> values) {
    Comparison comparison = Comparison.of(condition);
    return comparison != null
            && !comparison.isEquality()
            && !comparison.operator().equals("<>")
            && comparison.right() instanceof Literal literal
            && Double.isFinite(ColumnEstimate.position(literal.value()))
            && values.apply(comparison.left()).hasRange()
        ? comparison
        : null;
  }

  private static double of(Expression condition, Function<Expression, ColumnEstimate> values) {
    return switch (condition) {
      case Literal literal -> literal.equals(Expression.TRUE) ? 1 : 0;
      case And and -> of(and.terms(), values);
      case Or or -> {
        double failing = 1;
        for (Expression term : or.terms()) {
          failing *= 1 - of(List.of(term), values);
        }
        yield 1 - failing;
      }
      case In in -> Math.min(1, in.candidates().size() / values.apply(in.value()).distinct());
      case Call call -> call(call, values);
      case Column _, Cast _, Case _, Coalesce _, FieldAccess _ -> 0.5;
    };
  }

  private static double call(Call call, Function<Expression, ColumnEstimate> values) {
    List<Expression> arguments = call.arguments();
    return switch (call.function()) {
      case "=", "<=>" -> 1 / mostDistinct(arguments, values);
      case "<>" -> 1 - 1 / Math.max(2, mostDistinct(arguments, values));
      case "isnull" -> Math.max(0.01, values.apply(arguments.getFirst()).nullShare());
      case "isnotnull" -> 1 - values.apply(arguments.getFirst()).nullShare();
      case "istrue" -> of(arguments, values);
      case "not", "isnottrue" -> Math.max(UNKNOWN, 1 - of(arguments, values));
      default -> UNKNOWN;
    };
  }

  private static double mostDistinct(
      List<Expression> operands, Function<Expression, ColumnEstimate> values) {
    return Math.max(
        values.apply(operands.get(0)).distinct(), values.apply(operands.get(1)).distinct());
  }

  /// A part of a value's range, which runs from 0 to 1.
  private record Interval(double from, double to) {
    static Interval of(Comparison bound, ColumnEstimate value) {
      double limit = ColumnEstimate.position(((Literal) bound.right()).value());
      double step = 1 / value.distinct();
      double place =
          (limit - value.low()) / Math.max(Double.MIN_NORMAL, value.high() - value.low());
      double below = place * (1 - step);
      return switch (bound.operator()) {
        case "<" -> new Interval(0, Math.min(1, below));
        case "<=" -> new Interval(0, Math.min(1, below + step));
        case ">" -> new Interval(Math.max(0, below + step), 1);
        default -> new Interval(Math.max(0, below), 1);
      };
    }

    Interval and(Interval other) {
      return new Interval(Math.max(from, other.from), Math.min(to, other.to));
    }

    double width() {
      return to > from ? to - from : 0;
    }
  }
}
