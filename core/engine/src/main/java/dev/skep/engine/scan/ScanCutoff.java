package dev.skep.engine.scan;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.sort.Cutoff;
import java.util.Optional;

/// A top-N's cutoff, for the scan that its first key comes from unchanged.
///
/// @param position in the scan's columns
public record ScanCutoff(PhysicalPlan.Scan scan, int position, Cutoff cutoff) {
  /// Follows a column down through the steps in which dropping a row drops only rows of its value.
  public static Optional<ScanCutoff> trace(PhysicalPlan plan, int column, Cutoff cutoff) {
    return switch (plan) {
      case PhysicalPlan.Scan scan ->
          Optional.of(new ScanCutoff(scan, scan.outputs().get(column), cutoff));
      case PhysicalPlan.Filter filter -> trace(filter.input(), column, cutoff);
      case PhysicalPlan.Project project
          when project.expressions().get(column) instanceof Expression.Column source ->
          trace(project.input(), source.id(), cutoff);
      case PhysicalPlan.HashJoin join
          when !join.kind().yieldsBuildRowsLast()
              && join.outputs().get(column).id() < join.probe().types().size() ->
          trace(join.probe(), join.outputs().get(column).id(), cutoff);
      default -> Optional.empty();
    };
  }
}
