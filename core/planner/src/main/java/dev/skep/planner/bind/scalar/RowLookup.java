package dev.skep.planner.bind.scalar;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Case;
import dev.skep.engine.expression.Expression.In;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.When;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.Predicates;
import dev.skep.planner.logical.Predicates.Comparison;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Tests a row against a long list of constant rows by hashing, as in `(a, b) IN ((1, 2), …)`.
final class RowLookup {
  private static final int FEWEST_ROWS = 16;

  private RowLookup() {}

  /// The OR of the tests.
  ///
  /// @param tests each compares the same row, field by field, with one candidate
  static Expression anyOf(List<Expression> tests, Calls calls) {
    Expression plain = calls.or(tests);
    if (tests.size() < FEWEST_ROWS) {
      return plain;
    }
    List<Expression> row = null;
    List<List<Literal>> candidates = new ArrayList<>();
    for (Expression test : tests) {
      List<Expression> fields = new ArrayList<>();
      List<Literal> constants = new ArrayList<>();
      for (Expression term : Expressions.conjuncts(test)) {
        if (!(Comparison.of(term) instanceof Comparison(_, Expression field, Literal constant))
            || constant.value() == null
            || field.type().isNested()
            || !Predicates.areHeldAlike(field.type(), constant.type())) {
          return plain;
        }
        fields.add(field);
        constants.add(constant);
      }
      if (fields.size() < 2 || (row != null && !row.equals(fields))) {
        return plain;
      }
      row = fields;
      candidates.add(constants);
    }
    return row == null ? plain : lookUp(row, candidates, plain, calls);
  }

  /// A look-up of each field comes first, since scans can skip partitions and row groups by those.
  /// A row with a NULL is never found, but whether that is false or NULL depends on its other
  /// fields: with one other, the look-up of that one tells.
  private static Expression lookUp(
      List<Expression> row, List<List<Literal>> candidates, Expression plain, Calls calls) {
    List<Expression> terms = new ArrayList<>();
    for (Expression field : row) {
      int position = terms.size();
      terms.add(in(field, candidates.stream().map(candidate -> candidate.get(position).value())));
    }
    Expression whole =
        in(
            calls.call("struct", row),
            candidates.stream().map(candidate -> candidate.stream().map(Literal::value).toList()));
    When partial =
        new When(
            calls.or(Plans.map(row, Predicates::isNull)),
            row.size() == 2 ? Expression.TRUE : plain);
    terms.add(new Case(List.of(partial), whole));
    return calls.and(terms);
  }

  private static Expression in(Expression value, Stream<?> constants) {
    return new In(
        value, constants.distinct().map(constant -> new Literal(value.type(), constant)).toList());
  }
}
