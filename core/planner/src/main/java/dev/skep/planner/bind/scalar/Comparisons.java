package dev.skep.planner.bind.scalar;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.functions.CallSite;
import dev.skep.functions.typing.Coercions;
import dev.skep.planner.bind.scalar.QuerySettings.StrictCheck;
import dev.skep.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// Builds comparisons, BETWEEN and IN lists.
public record Comparisons(Calls calls, Repeater repeater) {
  private static final Set<String> OPERATORS = Set.of("=", "<>", "<", "<=", ">", ">=", "<=>");

  public static boolean isOperator(String function) {
    return OPERATORS.contains(function);
  }

  /// The operator that is true where this one is false.
  public static String opposite(String operator) {
    return switch (operator) {
      case "=" -> "<>";
      case "<>" -> "=";
      case "<" -> ">=";
      case ">=" -> "<";
      case ">" -> "<=";
      case "<=" -> ">";
      default -> throw new IllegalArgumentException(operator);
    };
  }

  public Expression compare(String operator, Expression left, Expression right) {
    checkTypeSafety(left.type(), right.type());
    return calls.call(operator, beside(left, right), beside(right, left));
  }

  /// One side of IN with a subquery. As in a list, text that is no number matches nothing there.
  public Expression member(Expression value, Expression other) {
    if (!isTextBesideNumber(value, other) || comparisonType(other, value) != Primitive.DOUBLE) {
      return value;
    }
    Expression text = repeater.repeatable(value, 2);
    Conditionals conditionals = new Conditionals(calls, repeater);
    Expression unread =
        conditionals.choose(
            calls.call("isnull", text),
            Calls.nullOf(Primitive.DOUBLE),
            new Literal(Primitive.DOUBLE, Double.NaN));
    return conditionals.coalesce(List.of(calls.convert(text, Primitive.DOUBLE), unread));
  }

  /// True if the rows agree in every place, false if they differ in one, else NULL.
  public Expression equalRows(List<Expression> left, List<Expression> right) {
    if (left.size() != right.size()) {
      throw new SkepException(
          ErrorCode.TYPE_MISMATCH,
          "Cannot compare a row of %s with one of %d"
              .formatted(Errors.count(left.size(), "value"), right.size()));
    }
    List<Expression> tests = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      tests.add(compare("=", left.get(i), right.get(i)));
    }
    return calls.and(tests);
  }

  public Expression between(Expression operand, Expression low, Expression high) {
    Expression value = repeater.repeatable(operand, 2);
    return calls.and(
        List.of(
            compare(">=", value, likeOtherBound(low, high, value)),
            compare("<=", value, likeOtherBound(high, low, value))));
  }

  /// As in Hive, each candidate is compared in the type that suits it, so a list of mixed types
  /// becomes one lookup for each type.
  public Expression in(Expression operand, List<Expression> candidates) {
    if (operand.type() instanceof StructType struct) {
      return inRows(operand, struct, candidates);
    }
    Map<DataType, Set<Literal>> constants = new LinkedHashMap<>();
    List<Expression> others = new ArrayList<>();
    for (Expression candidate : candidates) {
      DataType type = comparisonType(beside(operand, candidate), beside(candidate, operand));
      if (!type.isNested()
          && type != Primitive.VOID
          && calls.convert(candidate, type) instanceof Literal constant) {
        Set<Literal> set = constants.computeIfAbsent(type, _ -> new LinkedHashSet<>());
        // Hive lets text that is no number match nothing here, though `=` gives NULL for it.
        if (constant.value() != null
            || Predicates.isNullLiteral(candidate)
            || !isTextBesideNumber(candidate, operand)) {
          set.add(constant);
        }
      } else {
        others.add(candidate);
      }
    }
    Expression value = repeater.repeatable(operand, constants.size() + others.size());
    List<Expression> tests = new ArrayList<>();
    constants.forEach((type, set) -> tests.add(lookUp(calls.convert(value, type), set)));
    others.forEach(candidate -> tests.add(compare("=", value, candidate)));
    return calls.or(tests);
  }

  /// The fields of a struct, or the value alone if it is no struct.
  public List<Expression> fields(Expression row) {
    if (!(row.type() instanceof StructType struct)) {
      return List.of(row);
    }
    if (row instanceof Expression.Call call && call.function().equals("struct")) {
      return call.arguments();
    }
    int width = struct.fields().size();
    if (row instanceof Literal(_, List<?> values)) {
      return IntStream.range(0, width)
          .<Expression>mapToObj(i -> new Literal(struct.fields().get(i).type(), values.get(i)))
          .toList();
    }
    Expression value = repeater.repeatable(row, width);
    return IntStream.range(0, width).mapToObj(i -> Members.field(calls, value, i)).toList();
  }

  private Expression inRows(Expression operand, StructType struct, List<Expression> candidates) {
    List<Expression> row =
        fields(operand).stream().map(part -> repeater.repeatable(part, candidates.size())).toList();
    List<Expression> tests = new ArrayList<>();
    for (Expression candidate : candidates) {
      boolean isNull = candidate.type() == Primitive.VOID;
      tests.add(equalRows(row, fields(isNull ? Calls.nullOf(struct) : candidate)));
    }
    return RowLookup.anyOf(tests, calls);
  }

  private Expression lookUp(Expression value, Set<Literal> constants) {
    if (constants.isEmpty()) {
      return calls.and(List.of(calls.call("isnull", value), Calls.nullOf(Primitive.BOOLEAN)));
    }
    return constants.size() == 1
        ? calls.call("=", value, constants.iterator().next())
        : calls.fold(new Expression.In(value, List.copyOf(constants)));
  }

  /// Beside a number, a timestamp counts as its seconds, if the settings allow that cast.
  private Expression beside(Expression value, Expression other) {
    return value.type() == Primitive.TIMESTAMP && other.type().isNumeric()
        ? calls.cast(value, Primitive.DOUBLE)
        : value;
  }

  /// Text between text and a number is compared with both bounds as a number.
  private Expression likeOtherBound(Expression bound, Expression other, Expression value) {
    return value.type().isText() && bound.type().isText() && other.type().isNumeric()
        ? calls.convert(bound, Primitive.DOUBLE)
        : bound;
  }

  private DataType comparisonType(Expression value, Expression candidate) {
    checkTypeSafety(value.type(), candidate.type());
    CallSite site = calls.site("in", List.of(value, candidate));
    return Coercions.forComparison(site.arguments().get(0), site.arguments().get(1))
        .orElseThrow(() -> site.wrong("these types cannot be compared"));
  }

  private void checkTypeSafety(DataType left, DataType right) {
    if ((isLossy(left, right) || isLossy(right, left))
        && calls.settings().isOn(StrictCheck.TYPE_SAFETY)) {
      throw StrictCheck.TYPE_SAFETY.refuse("Comparing " + left + " with " + right);
    }
  }

  private static boolean isLossy(DataType number, DataType text) {
    return (number == Primitive.BIGINT || number instanceof DecimalType) && text.isText();
  }

  private static boolean isTextBesideNumber(Expression value, Expression other) {
    return value.type().isText() && other.type().isNumeric();
  }
}
