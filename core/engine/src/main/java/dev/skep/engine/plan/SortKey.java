package dev.skep.engine.plan;

import dev.skep.engine.expression.Expression;
import java.io.Serializable;

public record SortKey(Expression.Column column, boolean descending, boolean nullsFirst)
    implements Serializable {}
