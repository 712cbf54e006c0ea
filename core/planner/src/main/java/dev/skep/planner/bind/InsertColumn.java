package dev.skep.planner.bind;

import dev.skep.columns.type.DataType;
import dev.skep.hiveql.tree.Term;
import org.jspecify.annotations.Nullable;

/// A column that an INSERT's query supplies values for.
///
/// @param defaultValue what `DEFAULT` stands for in VALUES; without one it is NULL
public record InsertColumn(String name, DataType type, @Nullable Term defaultValue) {}
