package dev.skep.hiveql.tree;

/// `USER name`, `ROLE name` or `GROUP name`. The name keeps its letter case.
public record Principal(Kind kind, String name) {
  public enum Kind {
    USER,
    ROLE,
    GROUP
  }
}
