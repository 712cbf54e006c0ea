package dev.skep.planner.lower;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.Predicates;
import dev.skep.planner.logical.Predicates.Comparison;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A join's condition, cut into the equalities that a hash table can test and the rest.
///
/// @param keys each with its left operand from the probe side and its right from the build side
record EquiKeys(List<Comparison> keys, Expression residual) {
  /// @param probe the ids of the probe side's columns
  static EquiKeys of(Expression condition, BitSet probe) {
    List<Comparison> keys = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression conjunct : Expressions.conjuncts(condition)) {
      Comparison key = key(conjunct, probe);
      if (key == null) {
        rest.add(conjunct);
      } else if (!keys.contains(key)) {
        keys.add(key);
      }
    }
    return new EquiKeys(keys, Expressions.and(rest));
  }

  private static @Nullable Comparison key(Expression conjunct, BitSet probe) {
    Comparison equality = Predicates.equalityAcross(conjunct, probe);
    if (equality == null || Expressions.columns(equality.right()).isEmpty()) {
      return null;
    }
    Expression left = Predicates.withoutWidening(equality.left());
    Expression right = Predicates.withoutWidening(equality.right());
    return Predicates.areHeldAlike(left.type(), right.type())
        ? new Comparison(equality.operator(), left, right)
        : null;
  }
}
