package dev.skep.planner.bind;

import dev.skep.planner.logical.LogicalPlan;

/// A bound part of a FROM clause.
record FromPart(LogicalPlan plan, Scope scope) {}
