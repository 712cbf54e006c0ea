package dev.skep.planner.estimate;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.LogicalPlan.Join;
import dev.skep.planner.logical.Predicates;
import dev.skep.planner.logical.Predicates.Comparison;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The rows of a join, from those of its inputs.
final class JoinEstimate {
  /// However well the keys match, an anti join is written because some rows do not.
  private static final double LEAST_UNMATCHED = 0.1;

  private final Join join;
  private final Estimate left;
  private final Estimate right;
  private final BitSet leftIds;
  private final Map<Expression, Expression> partners = new HashMap<>();
  private final double pairs;
  private double leftMatched = 1;
  private double rightMatched = 1;

  JoinEstimate(Join join, Estimate left, Estimate right) {
    this.join = join;
    this.left = left;
    this.right = right;
    leftIds = ColumnIds.output(join.left());
    List<KeyPair> keys = new ArrayList<>();
    List<Expression> others = new ArrayList<>();
    for (Expression conjunct : Expressions.conjuncts(join.condition())) {
      Comparison equality = Predicates.equalityAcross(conjunct, leftIds);
      if (equality == null) {
        others.add(conjunct);
      } else {
        KeyPair key = new KeyPair(left.of(equality.left()), right.of(equality.right()));
        keys.add(key);
        leftMatched = Math.min(leftMatched, key.leftCoverage());
        rightMatched = Math.min(rightMatched, key.rightCoverage());
        partners.put(equality.left(), equality.right());
        partners.put(equality.right(), equality.left());
      }
    }
    Estimate product = new Estimate(left.rows() * right.rows(), this::before);
    pairs = product.rows() * KeyPair.selectivity(keys) * Selectivity.of(others, product);
    leftMatched = Math.min(leftMatched, pairs / left.rows());
    rightMatched = Math.min(rightMatched, pairs / right.rows());
  }

  Estimate result() {
    double unmatchedLeft = left.rows() * (1 - leftMatched);
    double unmatchedRight = right.rows() * (1 - rightMatched);
    return switch (join.kind()) {
      case INNER -> new Estimate(pairs, this::matched);
      case SEMI -> new Estimate(left.rows() * leftMatched, this::matched);
      case ANTI -> left.thinned(Math.max(LEAST_UNMATCHED, 1 - leftMatched));
      case MARK -> left.resized(left.rows(), leftIds);
      case SINGLE -> padded(left.rows(), 0, unmatchedLeft);
      case LEFT -> padded(pairs + unmatchedLeft, 0, unmatchedLeft);
      case RIGHT -> padded(pairs + unmatchedRight, unmatchedRight, 0);
      case FULL -> padded(pairs + unmatchedLeft + unmatchedRight, unmatchedRight, unmatchedLeft);
    };
  }

  private ColumnEstimate before(Expression value) {
    return (ColumnIds.readsAny(value, leftIds) ? left : right).of(value);
  }

  private ColumnEstimate matched(Column column) {
    boolean isLeft = leftIds.get(column.id());
    double share = isLeft ? leftMatched : rightMatched;
    ColumnEstimate values = before(column);
    Expression partner = partners.get(column);
    values = values.thinned((isLeft ? left : right).rows(), share);
    return partner == null ? values : values.atMost(before(partner).distinct());
  }

  private Estimate padded(double rows, double nullsOnLeft, double nullsOnRight) {
    return new Estimate(
        rows,
        column -> {
          ColumnEstimate values = before(column);
          double padding = (leftIds.get(column.id()) ? nullsOnLeft : nullsOnRight) / rows;
          return values.withNullShare(Math.max(values.nullShare(), padding));
        });
  }
}
