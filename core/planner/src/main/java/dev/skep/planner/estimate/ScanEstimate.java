package dev.skep.planner.estimate;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.evaluate.Evaluator;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.ScanColumn;
import dev.skep.functions.FunctionContext;
import dev.skep.planner.logical.LogicalPlan.Scan;
import dev.skep.planner.logical.Plans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The rows of a scan. Its conditions are tried on a sample, which knows of patterns, skew and
/// columns that depend on each other.
final class ScanEstimate {
  /// Fewer rows of a sample than this say little about the table.
  private static final int TELLING_HITS = 8;

  /// The most that is expected of a condition which no row of an uneven sample meets.
  private static final double UNSEEN_SHARE = 0.01;

  private final Map<Column, ScanColumn> origins = new HashMap<>();
  private final TableProfile table;
  private final FunctionContext functions;
  private final Estimate whole;

  private ScanEstimate(Scan scan, TableProfile table, FunctionContext functions) {
    this.table = table;
    this.functions = functions;
    scan.columns().forEach(column -> origins.put(column.column(), column.value()));
    whole = new Estimate(table.rows(), column -> table.column(origin(column)));
  }

  static Estimate of(Scan scan, TableProfile table, FunctionContext functions) {
    return new ScanEstimate(scan, table, functions).filtered(Expressions.conjuncts(scan.filter()));
  }

  private ScanColumn origin(Column column) {
    return requireNonNull(origins.get(column));
  }

  private Estimate filtered(List<Expression> conjuncts) {
    if (conjuncts.isEmpty()) {
      return whole;
    }
    List<Expression> tried = new ArrayList<>();
    List<Expression> calculated = new ArrayList<>();
    for (Expression conjunct : conjuncts) {
      (suitsSample(conjunct) ? tried : calculated).add(conjunct);
    }
    return whole.filtered(conjuncts, Selectivity.of(calculated, whole) * sampled(tried));
  }

  /// Large tables are often sorted, so that their ranges are better told from their bounds.
  private boolean suitsSample(Expression conjunct) {
    Set<Column> columns = Expressions.columns(conjunct);
    return !columns.isEmpty()
        && columns.stream().allMatch(column -> origin(column).origin() == ScanColumn.Origin.DATA)
        && (RowSample.isSmall(table.rows()) || Selectivity.bound(conjunct, whole::of) == null);
  }

  private double sampled(List<Expression> conjuncts) {
    if (conjuncts.isEmpty()) {
      return 1;
    }
    Expression condition = Expressions.and(conjuncts);
    List<Column> columns = List.copyOf(Expressions.columns(condition));
    Batch sample = table.sample(Plans.map(columns, column -> origin(column).index())).scattered();
    if (sample.size() == 0) {
      return Selectivity.of(conjuncts, whole);
    }
    try {
      double hits = hits(condition, columns, sample);
      return hits >= TELLING_HITS || sample.size() >= table.rows()
          ? Math.max(0.5, hits) / sample.size()
          : rare(conjuncts, columns, sample, hits);
    } catch (SkepException _) {
      // The scan raises the error itself if a row gets that far.
      return Selectivity.of(conjuncts, whole);
    }
  }

  /// The conditions on different columns are taken to be independent, as far as `hits` allows.
  private double rare(List<Expression> conjuncts, List<Column> columns, Batch sample, double hits) {
    Map<Set<Column>, List<Expression>> byColumns = new HashMap<>();
    for (Expression conjunct : conjuncts) {
      byColumns
          .computeIfAbsent(Expressions.columns(conjunct), _ -> new ArrayList<>())
          .add(conjunct);
    }
    double unseen = RowSample.isSmall(table.rows()) ? 1.0 / sample.size() : UNSEEN_SHARE;
    double share = 1;
    for (List<Expression> related : byColumns.values()) {
      double own = hits(Expressions.and(related), columns, sample);
      share *= own > 0 ? own / sample.size() : Math.min(unseen, Selectivity.of(related, whole));
    }
    return Math.clamp(share, hits / 2 / sample.size(), hits * 2 / sample.size() + unseen);
  }

  private int hits(Expression condition, List<Column> columns, Batch sample) {
    Expression overSample =
        Expressions.mapColumns(
            condition, column -> new Column(columns.indexOf(column), column.type()));
    return Evaluator.of(overSample, functions).select(sample, new int[sample.size()]);
  }
}
