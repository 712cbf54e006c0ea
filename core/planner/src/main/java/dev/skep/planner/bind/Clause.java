package dev.skep.planner.bind;

/// Where in a query an expression stands, which decides what it may contain.
enum Clause {
  VALUE("this expression"),
  ON("ON"),
  LATERAL_VIEW("LATERAL VIEW"),
  WHERE("WHERE"),
  GROUP_BY("GROUP BY"),
  AGGREGATE_ARGUMENT("the argument of an aggregate"),
  HAVING("HAVING"),
  SELECT("the select list"),
  QUALIFY("QUALIFY"),
  ORDER_BY("ORDER BY");

  private final String label;

  Clause(String label) {
    this.label = label;
  }

  /// Whether it sees groups, and so may hold aggregates.
  boolean followsGrouping() {
    return this == HAVING || allowsWindows();
  }

  boolean allowsWindows() {
    return this == SELECT || this == QUALIFY || this == ORDER_BY;
  }

  @Override
  public String toString() {
    return label;
  }
}
