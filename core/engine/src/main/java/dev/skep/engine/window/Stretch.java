package dev.skep.engine.window;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import java.util.List;
import java.util.Map;

/// What window calls need to know of consecutive rows of one partition that are not at hand.
///
/// @param ranks how many groups of peers begin among them
/// @param first their first rows, as many as any call looks ahead
/// @param last their last rows, as many as any call looks back
/// @param totals for each call that has an unbounded frame, by position, its partial result
record Stretch(
    long rows, long ranks, List<Batch> first, List<Batch> last, Map<Integer, Vector> totals) {
  static final Stretch NONE = new Stretch(0, 0, List.of(), List.of(), Map.of());
}
