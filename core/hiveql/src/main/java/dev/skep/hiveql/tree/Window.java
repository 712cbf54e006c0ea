package dev.skep.hiveql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A window. `OVER w` has only a base. Inside a window, DISTRIBUTE BY and SORT BY are other
/// spellings of PARTITION BY and ORDER BY, and CLUSTER BY is both.
///
/// @param base the named window that supplies the parts that this one lacks
public record Window(
    @Nullable Identifier base,
    List<Term> partitionBy,
    List<SortItem> orderBy,
    @Nullable Frame frame) {

  /// A frame written without BETWEEN ends at the current row.
  public record Frame(Unit unit, Bound start, Bound end, Position position) {}

  public enum Unit {
    ROWS,
    RANGE
  }

  /// @param offset 0 unless the kind is PRECEDING or FOLLOWING
  public record Bound(BoundKind kind, long offset) {}

  public enum BoundKind {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }
}
