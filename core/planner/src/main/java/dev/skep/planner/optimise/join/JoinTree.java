package dev.skep.planner.optimise.join;

import org.jspecify.annotations.Nullable;

/// An order in which to join some of a graph's relations.
///
/// @param width what holding one row costs, where a number costs 1
/// @param cost of all its joins, where yielding a row costs 1
/// @param left with `right`, absent for a single relation
/// @param right the side that is built, or the attached relation
record JoinTree(
    long relations,
    double rows,
    double width,
    double cost,
    @Nullable JoinTree left,
    @Nullable JoinTree right) {
  int firstRelation() {
    return Long.numberOfTrailingZeros(relations);
  }
}
