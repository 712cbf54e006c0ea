package dev.skep.planner.optimise;

import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.evaluate.Evaluator;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.ScanColumn;
import dev.skep.functions.FunctionContext;
import dev.skep.planner.logical.BucketLayout;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Scan;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.SomeBuckets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Where a scan's filter allows only a few values of each bucket key, leaves out the files of the
/// buckets that none of them falls in. It must run before [PartitionPruning].
final class BucketPruning {
  private BucketPruning() {}

  static LogicalPlan apply(LogicalPlan plan, FunctionContext functions) {
    if (plan instanceof Scan scan) {
      return scan.table().buckets().map(layout -> prune(scan, layout, functions)).orElse(scan);
    }
    return Plans.mapInputs(plan, input -> apply(input, functions));
  }

  private static Scan prune(Scan scan, BucketLayout layout, FunctionContext functions) {
    List<Expression> keys = new ArrayList<>();
    List<List<Literal>> rows = List.of(List.of());
    for (int position : layout.keys()) {
      List<Literal> values = allowedValues(scan, position).orElse(List.of());
      if (values.isEmpty() || (long) rows.size() * values.size() > Batch.MAX_ROWS) {
        return scan;
      }
      keys.add(new Column(keys.size(), values.getFirst().type()));
      rows =
          rows.stream()
              .flatMap(row -> values.stream().map(value -> Plans.concat(row, List.of(value))))
              .toList();
    }
    Expression hash =
        new Expression.Call(BucketLayout.hashFunction(layout.version()), keys, Primitive.INT);
    Vector hashes =
        Evaluator.of(hash, functions)
            .evaluate(
                Values.toBatch(
                    Expressions.types(keys),
                    Plans.map(rows, row -> row.stream().map(Literal::value).toList())));
    Set<Integer> wanted = new HashSet<>();
    for (int row = 0; row < rows.size(); row++) {
      wanted.add(((int) hashes.getLong(row) & Integer.MAX_VALUE) % layout.count());
    }
    return new Scan(new SomeBuckets(scan.table(), layout, wanted), scan.columns(), scan.filter());
  }

  private static Optional<List<Literal>> allowedValues(Scan scan, int position) {
    return scan.columns().stream()
        .filter(column -> column.value().origin() == ScanColumn.Origin.DATA)
        .filter(column -> column.value().index() == position)
        .findFirst()
        .map(Assignment::column)
        .flatMap(key -> allowedValues(scan.filter(), key));
  }

  /// Values of which the key has one in every row that meets the condition; empty if there is no
  /// such list.
  private static Optional<List<Literal>> allowedValues(Expression condition, Column key) {
    return switch (condition) {
      case Expression.In in when in.value().equals(key) -> Optional.of(in.candidates());
      case Expression.Call call
          when call.function().equals("=") && call.arguments().contains(key) ->
          call.arguments().stream()
              .filter(side -> side instanceof Literal && side.type().equals(key.type()))
              .findAny()
              .map(side -> List.of((Literal) side));
      case Expression.And and ->
          and.terms().stream()
              .flatMap(term -> allowedValues(term, key).stream())
              .min(Comparator.comparingInt(List::size));
      case Expression.Or or -> {
        List<List<Literal>> lists =
            or.terms().stream().flatMap(term -> allowedValues(term, key).stream()).toList();
        yield lists.size() < or.terms().size()
            ? Optional.empty()
            : Optional.of(lists.stream().flatMap(List::stream).toList());
      }
      default -> Optional.empty();
    };
  }
}
