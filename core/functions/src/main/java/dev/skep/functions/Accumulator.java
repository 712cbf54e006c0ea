package dev.skep.functions;

import dev.skep.columns.vector.Vector;

/// One aggregate's running state for many groups, numbered from zero. Used by one thread at a time,
/// except that several may call [#state] and [#result] once nothing more is added.
///
/// Vectors come in any encoding. Those that an accumulator gives out stay valid when more rows are
/// added.
public interface Accumulator {
  /// Makes groups `0..groupCount` exist; new ones have seen no rows. Called before each batch, so
  /// grow geometrically.
  void ensureGroups(int groupCount);

  /// Adds row `i` of the arguments to group `groups[i]`, for `i` below `count`.
  void add(int[] groups, int count, Vector[] arguments);

  /// Adds `count` rows to group 0.
  default void addToFirst(int count, Vector[] arguments) {
    add(new int[count], count, arguments);
  }

  /// The partial results of the groups `groups[0..count)`.
  Vector state(int[] groups, int count);

  /// Adds partial result `i` to group `groups[i]`, as if its rows came after those that the group
  /// has seen.
  void merge(int[] groups, int count, Vector states);

  /// The results of the groups `groups[0..count)`. Changes nothing, so a window can ask after each
  /// row.
  Vector result(int[] groups, int count);

  /// Called for each batch, so it must not visit the groups.
  long retainedBytes();
}
