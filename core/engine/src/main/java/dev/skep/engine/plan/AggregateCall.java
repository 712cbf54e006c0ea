package dev.skep.engine.plan;

import dev.skep.columns.type.DataType;
import dev.skep.engine.expression.Expression;
import java.io.Serializable;
import java.util.List;

/// An aggregate function by its main name, with arguments of its parameter types.
public record AggregateCall(
    String function, List<Expression> arguments, boolean distinct, DataType type)
    implements Serializable {}
