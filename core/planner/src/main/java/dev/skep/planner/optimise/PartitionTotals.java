package dev.skep.planner.optimise;

import dev.skep.engine.plan.AggregateCall;
import dev.skep.engine.plan.WindowCall;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionRegistry;
import dev.skep.planner.estimate.Estimate;
import dev.skep.planner.estimate.Estimator;
import dev.skep.planner.logical.LogicalPlan;
import dev.skep.planner.logical.LogicalPlan.Assignment;
import dev.skep.planner.logical.LogicalPlan.Project;
import dev.skep.planner.logical.LogicalPlan.Shared;
import dev.skep.planner.logical.LogicalPlan.Sort;
import dev.skep.planner.logical.LogicalPlan.Window;
import dev.skep.planner.logical.Plans;
import java.util.List;

/// Turns a window that only totals a few large partitions into a join of its rows with their
/// groups, which spares it the sort.
final class PartitionTotals {
  /// Fewer rows are sorted in no time.
  private static final double LEAST_ROWS = 50_000;

  private static final double LEAST_ROWS_PER_PARTITION = 16;

  private final RewriteContext context;
  private final Estimator estimator;

  PartitionTotals(RewriteContext context, Estimator estimator) {
    this.context = context;
    this.estimator = estimator;
  }

  LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node = Plans.mapInputs(plan, this::apply);
    return plan instanceof Window window && onlyTotals(window) && pays(window)
        ? joined(window, node.inputs().getFirst())
        : node;
  }

  /// A window also hands on the order of a sorted subquery, which a join would lose.
  private static boolean onlyTotals(Window window) {
    return window.orderBy().isEmpty()
        && window.calls().stream().allMatch(call -> isTotal(call.value()))
        && window.partitionBy().stream().noneMatch(key -> key.type().isNested())
        && !Plans.contains(window, node -> node instanceof Sort || node instanceof Shared);
  }

  private static boolean isTotal(WindowCall call) {
    return call.frame().start() == null
        && call.frame().end() == null
        && FunctionRegistry.builtIn().planned(call.function())
            instanceof FunctionDefinition.Aggregate;
  }

  private boolean pays(Window window) {
    Estimate input = estimator.of(window.input());
    return input.rows() >= LEAST_ROWS
        && input.rows() >= LEAST_ROWS_PER_PARTITION * input.combinations(window.partitionBy());
  }

  private LogicalPlan joined(Window window, LogicalPlan input) {
    Copies rows = Copies.shared(input, context);
    List<Assignment<AggregateCall>> calls =
        Plans.map(window.calls(), call -> new Assignment<>(call.column(), aggregate(call.value())));
    return new Project(
        rows.next().joinTotals(rows.original(), Plans.distinct(window.partitionBy()), calls),
        Plans.passing(window.output()));
  }

  private static AggregateCall aggregate(WindowCall call) {
    return new AggregateCall(call.function(), call.arguments(), call.distinct(), call.type());
  }
}
