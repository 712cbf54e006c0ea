package dev.skep.engine.spill;

import dev.skep.columns.memory.MemoryBudget;

/// Where operators keep rows.
///
/// @param threads how many workers may each need a share at once
public record Workspace(MemoryBudget memory, SpillSpace disk, int threads) {}
