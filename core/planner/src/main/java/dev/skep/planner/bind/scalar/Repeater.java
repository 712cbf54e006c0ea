package dev.skep.planner.bind.scalar;

import dev.skep.engine.expression.Expression;

/// Prepares an operand that an expansion mentions several times, as BETWEEN does its first.
@FunctionalInterface
public interface Repeater {
  /// An expression of the same value that is safe to use `uses` times.
  Expression repeatable(Expression operand, int uses);
}
