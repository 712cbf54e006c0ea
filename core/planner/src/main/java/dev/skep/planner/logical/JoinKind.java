package dev.skep.planner.logical;

public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  /// Each left row that has a match, once.
  SEMI,
  ANTI,
  /// Like LEFT, but a second match for a left row is an error.
  SINGLE,
  /// Each left row, with a BOOLEAN that says whether it has a match and is never NULL.
  MARK
}
