package dev.skep.session.command;

import dev.skep.engine.plan.PhysicalPlan;
import java.util.List;

/// What one kind of statement does. An instance holds the statement's syntax tree, and [Commands]
/// picks its class.
public interface Command {
  /// Runs on a thread whose stack is deep enough for any tree that the parser accepts.
  Output run(StatementContext context);

  /// The plans that running would start, for EXPLAIN. It changes nothing.
  default List<PhysicalPlan> plans(StatementContext context) {
    return List.of();
  }
}
