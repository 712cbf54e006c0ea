package dev.skep.planner.estimate;

import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Case;
import dev.skep.engine.expression.Expression.Cast;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.When;
import dev.skep.engine.expression.Expressions;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/// What is expected of a plan's rows. A column is looked into only when it is asked for.
public final class Estimate {
  /// Keeps products of estimates finite.
  private static final double MOST_ROWS = 1e30;

  private final double rows;
  private final Function<Column, ColumnEstimate> source;
  private final Map<Column, ColumnEstimate> known = new HashMap<>();

  Estimate(double rows, Function<Column, ColumnEstimate> source) {
    this.rows = bounded(rows);
    this.source = source;
  }

  /// Rows of which only the number is known.
  static Estimate ofRows(double rows) {
    return new Estimate(rows, _ -> ColumnEstimate.unknown(rows, rows));
  }

  /// A number of rows that is safe to multiply and to divide by.
  public static double bounded(double rows) {
    return Math.clamp(rows, 1, MOST_ROWS);
  }

  public double rows() {
    return rows;
  }

  public ColumnEstimate of(Expression value) {
    if (value instanceof Column column) {
      ColumnEstimate estimate = known.get(column);
      if (estimate == null) {
        estimate = source.apply(column).atMost(rows);
        known.put(column, estimate);
      }
      return estimate;
    }
    if (value instanceof Cast cast && cast.type().isNumeric() && cast.input().type().isNumeric()) {
      return of(cast.input());
    }
    Set<Column> columns = Expressions.columns(value);
    if (columns.size() == 1 && !(value instanceof Case) && value.type() != Primitive.BOOLEAN) {
      ColumnEstimate input = of(columns.iterator().next());
      return new ColumnEstimate(
          input.distinct(),
          input.domain(),
          input.sourceRows(),
          input.nullShare(),
          Double.NaN,
          Double.NaN);
    }
    return ColumnEstimate.unknown(Math.min(rows, distinctResults(value, columns)), rows);
  }

  private double distinctResults(Expression value, Set<Column> columns) {
    if (value.type() == Primitive.BOOLEAN) {
      return 2;
    }
    if (value instanceof Case(List<When> arms, Expression otherwise)) {
      return of(otherwise).distinct()
          + arms.stream().mapToDouble(arm -> of(arm.result()).distinct()).sum();
    }
    return combinations(columns);
  }

  /// How many different combinations of values there may be. Too high a guess does less harm than
  /// too low a one, so columns are taken to be independent, as far as their tables' sizes allow.
  public double combinations(Collection<? extends Expression> values) {
    Map<Double, Double> byTable = new HashMap<>();
    for (Expression value : values) {
      ColumnEstimate estimate = of(value);
      byTable.merge(
          estimate.sourceRows(),
          estimate.distinct(),
          (others, own) -> Math.min(others * own, estimate.sourceRows()));
    }
    return Math.min(rows, byTable.values().stream().reduce(1.0, (left, right) -> left * right));
  }

  /// A share of the rows, taken without regard to their values.
  Estimate thinned(double share) {
    return new Estimate(rows * share, column -> of(column).thinned(rows, share));
  }

  /// The rows that meet some conditions, which are known to be a given share of all.
  Estimate filtered(List<Expression> conjuncts, double share) {
    return new Estimate(
        rows * share,
        column -> {
          List<Expression> own = new ArrayList<>(conjuncts);
          own.removeIf(conjunct -> !Expressions.columns(conjunct).equals(Set.of(column)));
          if (own.isEmpty()) {
            return of(column).thinned(rows, share);
          }
          double ownShare = Math.max(share, Selectivity.of(own, this));
          return of(column).restricted(ownShare).thinned(rows * ownShare, share / ownShare);
        });
  }

  /// The same rows, with columns that are computed from these.
  Estimate projected(List<? extends Assignment<? extends Expression>> assignments) {
    Map<Column, Expression> values = new HashMap<>();
    assignments.forEach(assignment -> values.put(assignment.column(), assignment.value()));
    return new Estimate(rows, column -> of(values.getOrDefault(column, column)));
  }

  /// Another number of rows, in which `kept` have the same values and the rest is unknown.
  Estimate resized(double newRows, BitSet kept) {
    return new Estimate(
        newRows,
        column -> kept.get(column.id()) ? of(column) : ColumnEstimate.unknown(newRows, newRows));
  }
}
