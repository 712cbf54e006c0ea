package dev.skep.planner.logical;

import dev.skep.columns.type.DataType;
import dev.skep.engine.expression.Expression;
import java.util.ArrayList;
import java.util.List;

/// Hands out one statement's column ids, and remembers a name for each to show in plans.
public final class ColumnAllocator {
  private final List<String> names = new ArrayList<>();

  public Expression.Column allocate(String name, DataType type) {
    names.add(name);
    return new Expression.Column(names.size() - 1, type);
  }

  public Expression.Column copyOf(Expression.Column column) {
    return allocate(name(column), column.type());
  }

  public String name(Expression.Column column) {
    return names.get(column.id());
  }
}
