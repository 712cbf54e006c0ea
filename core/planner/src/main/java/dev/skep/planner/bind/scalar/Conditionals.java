package dev.skep.planner.bind.scalar;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.When;
import dev.skep.functions.typing.Coercions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Builds CASE and the functions that are short for it.
public record Conditionals(Calls calls, Repeater repeater) {
  public Expression searched(List<When> arms, Expression otherwise) {
    DataType type = otherwise.type();
    for (When arm : arms) {
      type = common(arm.result().type(), type);
    }
    List<When> converted = new ArrayList<>();
    for (When arm : arms) {
      converted.add(new When(condition(arm.condition()), calls.convert(arm.result(), type)));
    }
    return calls.fold(new Expression.Case(converted, calls.convert(otherwise, type)));
  }

  /// @param arms each with the value to compare in place of a condition
  public Expression simple(Expression operand, List<When> arms, Expression otherwise) {
    Expression value = repeater.repeatable(operand, arms.size());
    List<When> tests = new ArrayList<>();
    for (When arm : arms) {
      tests.add(new When(calls.call("=", value, arm.condition()), arm.result()));
    }
    return searched(tests, otherwise);
  }

  public Expression choose(Expression condition, Expression then, Expression otherwise) {
    return searched(List.of(new When(condition, then)), otherwise);
  }

  public Expression coalesce(List<Expression> choices) {
    DataType type = Primitive.VOID;
    for (Expression choice : choices) {
      type = common(type, choice.type());
    }
    List<Expression> converted = calls.convert(choices, Collections.nCopies(choices.size(), type));
    return calls.fold(
        converted.size() == 1 ? converted.getFirst() : new Expression.Coalesce(converted));
  }

  public Expression nullIf(Expression operand, Expression other) {
    Expression value = repeater.repeatable(operand, 2);
    return choose(calls.call("=", value, other), Calls.nullOf(value.type()), value);
  }

  private Expression condition(Expression condition) {
    if (condition.type() != Primitive.BOOLEAN && condition.type() != Primitive.VOID) {
      throw new SkepException(
          ErrorCode.TYPE_MISMATCH,
          "A condition must be boolean, but this one is " + condition.type());
    }
    return calls.convert(condition, Primitive.BOOLEAN);
  }

  private static DataType common(DataType left, DataType right) {
    return Coercions.common(left, right)
        .orElseThrow(
            () ->
                new SkepException(
                    ErrorCode.TYPE_MISMATCH,
                    "The results %s and %s have no common type; cast one of them"
                        .formatted(left, right)));
  }
}
