package dev.skep.session.define;

import dev.skep.functions.FunctionContext;
import dev.skep.hiveql.tree.PartitionFilter;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.session.catalog.Guards;
import dev.skep.session.catalog.PartitionSpec;
import dev.skep.session.catalog.PartitionText;
import dev.skep.session.inspect.NamePattern;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/// Tests partitions against the conditions of DROP PARTITION or MSCK, by their columns' types.
final class PartitionFilters {
  private PartitionFilters() {}

  /// A test of a partition's values, as text, against all the conditions.
  static Predicate<List<String>> compile(
      Table table, List<PartitionFilter> conditions, FunctionContext context) {
    PartitionText text = new PartitionText(table, context);
    Predicate<List<String>> all = _ -> true;
    for (PartitionFilter condition : conditions) {
      int column = PartitionSpec.position(table, condition.column());
      Predicate<String> test = test(condition, column, text);
      all = all.and(values -> test.test(values.get(column)));
    }
    return all;
  }

  private static Predicate<String> test(PartitionFilter condition, int column, PartitionText text) {
    String operator = condition.operator();
    if (operator.equals("like")) {
      return NamePattern.like(condition.value());
    }
    if (condition.value().equals(Partition.DEFAULT_VALUE)) {
      if (!operator.equals("=") && !operator.equals("<>")) {
        throw Guards.invalid("The default partition has no order; compare it with = or <>");
      }
      return value -> value.equals(Partition.DEFAULT_VALUE) == operator.equals("=");
    }
    Object bound = text.parse(column, text.normalise(column, condition.value()));
    IntPredicate accepts =
        switch (operator) {
          case "=" -> order -> order == 0;
          case "<>" -> order -> order != 0;
          case "<" -> order -> order < 0;
          case "<=" -> order -> order <= 0;
          case ">" -> order -> order > 0;
          case ">=" -> order -> order >= 0;
          default -> throw new IllegalArgumentException(operator);
        };
    return spelled -> {
      Object value = text.parse(column, spelled);
      return value != null && bound != null && accepts.test(compare(value, bound));
    };
  }

  @SuppressWarnings("unchecked")
  private static int compare(Object value, Object bound) {
    return value instanceof Comparable<?> ordered
        ? ((Comparable<Object>) ordered).compareTo(bound)
        : value.toString().compareTo(bound.toString());
  }
}
