package dev.skep.planner.bind.scalar;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.evaluate.Evaluator;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expressions;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionRegistry;
import dev.skep.functions.cast.Casts;
import java.util.Arrays;
import java.util.List;

/// Builds calls and casts from bound operands, and computes those whose operands are constant, so
/// that the binders of enclosing calls see constants.
public final class Calls {
  private final FunctionContext context;
  private final QuerySettings settings;
  private final boolean forOneStatement;

  private Calls(FunctionContext context, boolean forOneStatement) {
    this.context = context;
    this.settings = new QuerySettings(context);
    this.forOneStatement = forOneStatement;
  }

  public static Calls forStatement(FunctionContext context) {
    return new Calls(context, true);
  }

  /// For expressions that outlive the statement, in which `current_date` is not a constant.
  public static Calls forStorage(FunctionContext context) {
    return new Calls(context, false);
  }

  public static Literal nullOf(DataType type) {
    return new Literal(type, null);
  }

  public static Literal integer(long value) {
    return new Literal(Primitive.INT, value);
  }

  public static Literal bigint(long value) {
    return new Literal(Primitive.BIGINT, value);
  }

  public QuerySettings settings() {
    return settings;
  }

  public CallSite site(String function, List<Expression> arguments) {
    return Expressions.callSite(function, arguments, context);
  }

  public Expression call(String function, Expression... arguments) {
    return call(function, List.of(arguments));
  }

  public Expression call(String function, List<Expression> arguments) {
    return call((FunctionDefinition.Scalar) FunctionRegistry.builtIn().get(function), arguments);
  }

  public Expression call(FunctionDefinition.Scalar function, List<Expression> arguments) {
    String name = function.help().name();
    BoundScalar bound = function.binder().apply(site(name, arguments));
    Expression call =
        new Expression.Call(name, convert(arguments, bound.parameters()), bound.result());
    boolean isFixed = function.deterministic() && (forOneStatement || !arguments.isEmpty());
    return isFixed ? fold(call) : call;
  }

  /// A cast that the user wrote or that a table's column demands.
  public Expression cast(Expression value, DataType type) {
    Casts.check(value.type(), type, context);
    return convert(value, type);
  }

  /// A cast that a typing rule has chosen.
  public Expression convert(Expression value, DataType type) {
    if (value.type().equals(type)) {
      return value;
    }
    if (!(value instanceof Literal(DataType from, Object constant))) {
      return new Expression.Cast(value, type);
    }
    boolean keepsValue =
        constant == null
            || (from.isIntegral() && type.isIntegral() && Casts.changesNothing(from, type));
    return new Literal(type, keepsValue ? constant : Casts.convert(constant, from, type, context));
  }

  public List<Expression> convert(List<Expression> values, List<DataType> types) {
    Expression[] converted = new Expression[values.size()];
    Arrays.setAll(converted, i -> convert(values.get(i), types.get(i)));
    return List.of(converted);
  }

  /// The value as a condition. As in Hive, a number or text counts as what its cast gives.
  public Expression condition(Expression value) {
    return cast(value, Primitive.BOOLEAN);
  }

  public Expression not(Expression condition) {
    return call("not", condition(condition));
  }

  public Expression and(List<Expression> conditions) {
    return fold(Expressions.and(conditions));
  }

  public Expression or(List<Expression> conditions) {
    return fold(Expressions.or(conditions));
  }

  /// The value of a deterministic node if all its operands are constants; else the node. One that
  /// fails is left to fail at run time, since a CASE may never reach it.
  public Expression fold(Expression node) {
    if (node instanceof Literal || node instanceof Expression.Column) {
      return node;
    }
    for (Expression operand : Expressions.children(node)) {
      if (!(operand instanceof Literal)) {
        return node;
      }
    }
    try {
      return Evaluator.fold(node, context);
    } catch (SkepException _) {
      return node;
    }
  }
}
