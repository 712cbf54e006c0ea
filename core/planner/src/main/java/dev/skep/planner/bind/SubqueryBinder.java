package dev.skep.planner.bind;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.hiveql.tree.Position;
import dev.skep.hiveql.tree.Query;
import dev.skep.hiveql.tree.Term;
import dev.skep.planner.bind.scalar.Comparisons;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.SubqueryUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// Binds one subquery of an expression.
final class SubqueryBinder {
  private final TermBinder terms;
  private final Correlation correlation;
  private final Comparisons comparisons;

  SubqueryBinder(TermBinder terms) {
    this.terms = terms;
    this.correlation = new Correlation(terms);
    this.comparisons = new Comparisons(terms.calls(), terms.block());
  }

  Expression scalar(Term.ScalarSubquery subquery) {
    BoundQuery query = bind(subquery.query());
    Column value = onlyColumn(query, subquery.position());
    return defer("subquery", value.type(), query, new SubqueryUse.Scalar(value), Set.of());
  }

  Expression exists(Term.Exists exists) {
    return defer(
        "exists", Primitive.BOOLEAN, bind(exists.query()), new SubqueryUse.Exists(), Set.of());
  }

  Expression in(Term.InSubquery in) {
    Expression value = terms.bind(in.value());
    BoundQuery query = bind(in.query());
    List<Expression> columns = new ArrayList<>();
    query.columns().forEach(column -> columns.add(column.column()));
    List<Expression> row =
        (columns.size() == 1 ? List.of(value) : comparisons.fields(value))
            .stream().map(terms.block()::stable).toList();
    if (row.size() != columns.size()) {
      throw Errors.invalid(
          in.position(),
          "IN compares %s with a subquery of %s"
              .formatted(
                  Errors.count(row.size(), "value"), Errors.count(columns.size(), "column")));
    }
    if (row.size() > 1) {
      return any(query, Errors.locate(in.position(), () -> comparisons.equalRows(row, columns)));
    }
    Expression left = row.getFirst();
    Expression right = columns.getFirst();
    return any(
        query,
        Errors.locate(
            in.position(),
            () ->
                comparisons.compare(
                    "=", comparisons.member(left, right), comparisons.member(right, left))));
  }

  Expression quantified(Term.Quantified quantified) {
    Position position = quantified.operator().position();
    Expression value = terms.block().stable(terms.bind(quantified.value()));
    BoundQuery query = bind(quantified.query());
    Column column = onlyColumn(query, position);
    String written = quantified.operator().name();
    String operator = quantified.all() ? Comparisons.opposite(written) : written;
    Expression any =
        any(query, Errors.locate(position, () -> comparisons.compare(operator, value, column)));
    return quantified.all() ? terms.calls().not(any) : any;
  }

  private BoundQuery bind(Query query) {
    return QueryBinder.bind(query, terms.block().environment().inSubquery(correlation));
  }

  private Expression any(BoundQuery query, Expression test) {
    Set<Column> operands = Expressions.columns(test);
    query.columns().forEach(column -> operands.remove(column.column()));
    return defer("any", Primitive.BOOLEAN, query, new SubqueryUse.Any(test), operands);
  }

  private Expression defer(
      String name, DataType type, BoundQuery query, SubqueryUse use, Set<Column> operands) {
    return terms
        .block()
        .defer(name, type, new Deferred.Subquery(query.plan(), use, correlation.reads(), operands));
  }

  private static Column onlyColumn(BoundQuery query, Position position) {
    if (query.columns().size() != 1) {
      throw Errors.invalid(
          position, "This subquery must have one column, but has " + query.columns().size());
    }
    return query.columns().getFirst().column();
  }
}
