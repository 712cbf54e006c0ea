package dev.skep.engine;

import dev.skep.engine.cache.ColumnCache;
import dev.skep.formats.FormatContext;
import dev.skep.functions.FunctionContext;

/// What a plan needs of its surroundings while it runs.
public record ExecutionContext(
    FunctionContext functions, FormatContext formats, ColumnCache columns) {}
