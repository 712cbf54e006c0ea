package dev.skep.functions.regexp;

import dev.skep.columns.vector.Bytes;

/// Finds the matches of one regular expression in one text after another, for one thread. Positions
/// are in the text's array.
interface Search {
  /// Begins on a text.
  void reset(Bytes text);

  /// Moves to the next match, if there is one.
  boolean find();

  /// Where a group of the current match begins, or -1 if it took no part. Group 0 is all of it.
  int start(int group);

  int end(int group);

  default boolean occursIn(Bytes text) {
    reset(text);
    return find();
  }
}
