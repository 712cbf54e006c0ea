package dev.skep.hiveql.tree;

/// A key of ORDER BY or SORT BY.
public record SortItem(Term key, boolean descending, Nulls nulls) {
  public enum Nulls {
    UNSTATED,
    FIRST,
    LAST
  }
}
