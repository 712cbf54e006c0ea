package dev.skep.engine.scan;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Call;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.formats.ColumnStatistics;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/// Decides from the least and greatest values of some rows whether a predicate could hold for any
/// of them.
final class RangePruning {
  private RangePruning() {}

  static boolean mayBeTrue(Expression predicate, IntFunction<ColumnStatistics> statistics) {
    return switch (predicate) {
      case Expression.And(List<Expression> terms) ->
          terms.stream().allMatch(term -> mayBeTrue(term, statistics));
      case Expression.Or(List<Expression> terms) ->
          terms.stream().anyMatch(term -> mayBeTrue(term, statistics));
      case Expression.In(Column column, List<Literal> candidates) -> {
        Range range = Range.of(column, statistics);
        yield candidates.stream().anyMatch(candidate -> range.mayHold("=", candidate));
      }
      case Call call -> mayBeTrue(call.function(), call.arguments(), statistics);
      default -> true;
    };
  }

  private static boolean mayBeTrue(
      String function, List<Expression> arguments, IntFunction<ColumnStatistics> statistics) {
    if (function.equals("isnull") && arguments.getFirst() instanceof Column column) {
      return statistics.apply(column.id()).nulls().orElse(1) > 0;
    }
    if (arguments.size() != 2) {
      return true;
    }
    if (arguments.get(0) instanceof Column column && arguments.get(1) instanceof Literal literal) {
      return Range.of(column, statistics).mayHold(function, literal);
    }
    if (arguments.get(1) instanceof Column column && arguments.get(0) instanceof Literal literal) {
      return Range.of(column, statistics).mayHold(mirror(function), literal);
    }
    return true;
  }

  private static String mirror(String comparison) {
    return switch (comparison) {
      case "<" -> ">";
      case "<=" -> ">=";
      case ">" -> "<";
      case ">=" -> "<=";
      default -> comparison;
    };
  }

  /// @param bounds the least and the greatest value, each NULL if unknown
  private record Range(DataType type, Vector bounds) {
    static Range of(Column column, IntFunction<ColumnStatistics> statistics) {
      ColumnStatistics known = statistics.apply(column.id());
      return new Range(
          column.type(), Values.toVector(column.type(), Arrays.asList(known.min(), known.max())));
    }

    boolean mayHold(String comparison, Literal literal) {
      if (!holdsValuesAlike(literal.type()) || bounds.mayHaveNulls() || literal.value() == null) {
        return true;
      }
      Vector value = Values.toConstant(literal.type(), literal.value(), 1);
      ValueOrder order = ValueOrder.of(type);
      int least = order.compare(bounds, 0, value, 0);
      int greatest = order.compare(bounds, 1, value, 0);
      return switch (comparison) {
        case "=", "<=>" -> least <= 0 && greatest >= 0;
        case "<>" -> least != 0 || greatest != 0;
        case "<" -> least < 0;
        case "<=" -> least <= 0;
        case ">" -> greatest > 0;
        case ">=" -> greatest >= 0;
        default -> true;
      };
    }

    private boolean holdsValuesAlike(DataType other) {
      return type.equals(other)
          || (type.isIntegral() && other.isIntegral())
          || (type instanceof DecimalType left
              && other instanceof DecimalType right
              && left.scale() == right.scale());
    }
  }
}
