package dev.skep.hiveql.tree;

import dev.skep.columns.type.DataType;
import org.jspecify.annotations.Nullable;

/// A column as DDL declares it.
public record ColumnDefinition(String name, DataType type, @Nullable String comment) {}
