package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import org.jspecify.annotations.Nullable;

/// A column as a query's text sees it.
///
/// @param qualifier the alias of its table, if it has one
record NamedValue(@Nullable String qualifier, String name, Expression value) {}
