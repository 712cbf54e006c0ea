package dev.skep.planner.optimise;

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
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.Predicates;
import java.util.BitSet;
import java.util.Collection;

/// Tells which conditions throw away the rows that an outer join fills with NULLs.
final class NullRejection {
  private final BitSet nulls;
  private final RewriteContext context;

  private NullRejection(BitSet nulls, RewriteContext context) {
    this.nulls = nulls;
    this.context = context;
  }

  /// Whether some conjunct cannot be true when all the columns `nulls` are NULL.
  static boolean rejects(Collection<Expression> conjuncts, BitSet nulls, RewriteContext context) {
    NullRejection rejection = new NullRejection(nulls, context);
    return conjuncts.stream().anyMatch(rejection::isNeverTrue);
  }

  private boolean isNeverTrue(Expression condition) {
    if (condition instanceof And and) {
      return and.terms().stream().anyMatch(this::isNeverTrue);
    }
    if (condition instanceof Or or) {
      return or.terms().stream().allMatch(this::isNeverTrue);
    }
    if (!ColumnIds.readsAny(condition, nulls)) {
      return false;
    }
    Expression tested = Predicates.operand("isnotnull", condition);
    return isNull(tested == null ? condition : tested) || foldsToFalse(condition);
  }

  /// Finds such as `coalesce(x, 0) > 0`.
  private boolean foldsToFalse(Expression condition) {
    Expression filled =
        Expressions.mapColumns(
            condition,
            column -> nulls.get(column.id()) ? new Literal(column.type(), null) : column);
    return new Simplifier(context.functions()).simplify(filled) instanceof Literal result
        && !result.equals(Expression.TRUE);
  }

  private boolean isNull(Expression value) {
    return switch (value) {
      case Column column -> nulls.get(column.id());
      case Literal literal -> literal.value() == null;
      case Cast _, In _, FieldAccess _ -> isNull(Expressions.children(value).getFirst());
      case Call call -> call.arguments().stream().anyMatch(this::isNull) && context.isStrict(call);
      case And _, Or _, Coalesce _ -> Expressions.children(value).stream().allMatch(this::isNull);
      case Case choice ->
          isNull(choice.otherwise())
              && choice.arms().stream().allMatch(arm -> isNull(arm.result()));
    };
  }
}
