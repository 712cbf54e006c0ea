package dev.skep.functions.kernel;

import dev.skep.columns.vector.Vector;
import org.jspecify.annotations.Nullable;

/// A generated loop. Public only because generated classes implement it.
public interface Loop {
  /// Applies `body` to `size` rows and gives the number of rows selected, if it selects.
  ///
  /// @param out an array of results, a builder, or an array for the selected rows
  /// @param nulls where to mark NULL results, if `out` is an array of results and an argument may
  ///   be NULL
  int run(Object body, Vector[] arguments, int size, Object out, boolean @Nullable [] nulls);
}
