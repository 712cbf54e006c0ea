package dev.skep.planner.optimise;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.And;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.In;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.Or;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.ColumnIds;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// What an OR implies.
public final class Disjunctions {
  private Disjunctions() {}

  /// Conjuncts that together equal the condition: `(a AND b) OR (a AND c)` gives `a` and `b OR c`.
  public static List<Expression> factor(Expression condition) {
    if (!(condition instanceof Or(List<Expression> terms))) {
      return List.of(condition);
    }
    Set<Expression> common = new LinkedHashSet<>(Expressions.conjuncts(terms.getFirst()));
    for (int i = 1; i < terms.size() && !common.isEmpty(); i++) {
      common.retainAll(new HashSet<>(Expressions.conjuncts(terms.get(i))));
    }
    if (common.isEmpty() || !Expressions.isDeterministic(condition)) {
      return List.of(condition);
    }
    List<Expression> factors = new ArrayList<>(common);
    List<Expression> rests = new ArrayList<>();
    for (Expression term : terms) {
      List<Expression> rest = new ArrayList<>(Expressions.conjuncts(term));
      rest.removeIf(common::contains);
      if (rest.isEmpty()) {
        return factors;
      }
      rests.add(Expressions.and(rest));
    }
    factors.add(Expressions.or(rests));
    return factors;
  }

  /// The terms of an OR, with the equalities of one column and constants gathered into an IN.
  static List<Expression> withLists(List<Expression> terms) {
    Map<Column, List<Literal>> lists = new LinkedHashMap<>();
    List<Expression> others = new ArrayList<>();
    for (Expression term : terms) {
      Predicates.Comparison comparison = Predicates.Comparison.of(term);
      if (term instanceof In(Column column, List<Literal> candidates)) {
        lists.computeIfAbsent(column, _ -> new ArrayList<>()).addAll(candidates);
      } else if (comparison != null
          && comparison.operator().equals("=")
          && comparison.left() instanceof Column column
          && comparison.right() instanceof Literal literal
          && column.type().equals(literal.type())
          && !column.type().isNested()) {
        lists.computeIfAbsent(column, _ -> new ArrayList<>()).add(literal);
      } else {
        others.add(term);
      }
    }
    if (lists.size() + others.size() == terms.size()) {
      return terms;
    }
    List<Expression> gathered = new ArrayList<>();
    lists.forEach(
        (column, candidates) -> gathered.add(CastUnwrapping.in(new In(column, candidates))));
    return Plans.concat(gathered, others);
  }

  /// A condition over `ids` alone that is true whenever the given one is; TRUE if none is known.
  static Expression implied(Expression condition, BitSet ids) {
    if (ColumnIds.readsOnly(condition, ids)) {
      return condition;
    }
    if (!(condition instanceof And || condition instanceof Or)) {
      return Expression.TRUE;
    }
    Set<Expression> parts = new LinkedHashSet<>();
    for (Expression term : Expressions.children(condition)) {
      parts.add(implied(term, ids));
    }
    if (condition instanceof Or) {
      return parts.contains(Expression.TRUE) ? Expression.TRUE : Expressions.or(parts);
    }
    parts.remove(Expression.TRUE);
    return Expressions.and(parts);
  }
}
