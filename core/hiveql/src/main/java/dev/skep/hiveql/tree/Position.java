package dev.skep.hiveql.tree;

import org.jspecify.annotations.Nullable;

/// A place in a statement's text, counted from 1.
///
/// All positions are equal to one another. That makes the records of this package compare by
/// structure alone, so `a + 1` in a select list equals `A+1` in GROUP BY.
public record Position(int line, int column) {
  /// The position of a name that no user wrote.
  public static final Position NONE = new Position(0, 0);

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Position;
  }

  @Override
  public int hashCode() {
    return 0;
  }

  @Override
  public String toString() {
    return "Line " + line + ":" + column;
  }
}
