package dev.skep.planner.bind;

import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.hiveql.tree.PartitionValue;
import dev.skep.planner.bind.scalar.Calls;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// The default partition reads as NULL, but Hive's users find it by comparing a partition column
/// with its name, so those comparisons become tests for NULL.
final class DefaultPartitions {
  private static final Literal NAME = new Literal(Primitive.STRING, PartitionValue.NULL_TEXT);

  private final Calls calls;
  private final Set<Expression> partitionColumns = new HashSet<>();

  DefaultPartitions(Calls calls) {
    this.calls = calls;
  }

  void addPartitionColumn(Column column) {
    partitionColumns.add(column);
  }

  /// @param build makes the call as it is without this rule
  Expression call(
      String function, List<Expression> arguments, Function<List<Expression>, Expression> build) {
    if (!List.of("=", "<>", "in").contains(function) || !arguments.contains(NAME)) {
      return build.apply(arguments);
    }
    List<Expression> others = arguments.stream().filter(other -> !other.equals(NAME)).toList();
    if (others.isEmpty()
        || !partitionColumns.contains(others.getFirst())
        || (function.equals("in") && arguments.getFirst().equals(NAME))) {
      return build.apply(arguments);
    }
    Expression test = calls.call(function.equals("<>") ? "isnotnull" : "isnull", others.getFirst());
    return others.size() == 1 ? test : calls.or(List.of(test, build.apply(others)));
  }
}
