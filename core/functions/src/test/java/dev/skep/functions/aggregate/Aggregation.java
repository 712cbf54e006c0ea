package dev.skep.functions.aggregate;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.CallSite.Argument;
import dev.skep.functions.Calls;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.FunctionRegistry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs an aggregate over rows as the engine does: in two halves whose partial results are merged.
final class Aggregation {
  private Aggregation() {}

  static BoundAggregate bind(String name, List<Argument> arguments) {
    return FunctionRegistry.builtIn()
        .bindAggregate(new CallSite(name, arguments, FunctionContext.defaults()));
  }

  /// @param arguments a `List` is a column, whose values must be of the parameter's type; anything
  ///   else is a constant, as for [Calls]
  static @Nullable Object of(String name, Object... arguments) {
    int size = 0;
    List<Argument> described = new ArrayList<>();
    List<Vector> columns = new ArrayList<>();
    for (Object given : arguments) {
      Argument argument = Calls.argument(given);
      if (given instanceof List<?> && argument.type() instanceof ArrayType(DataType element)) {
        columns.add(Values.toVector(element, (List<?>) requireNonNull(argument.value())));
        described.add(Argument.variable(element));
        size = columns.getLast().size();
      } else {
        columns.add(Values.toConstant(argument.type(), argument.value(), Integer.MAX_VALUE));
        described.add(argument);
      }
    }
    BoundAggregate bound = bind(name, described);
    Accumulator total = bound.accumulator().get();
    total.ensureGroups(2);
    int[] edges = {0, 0, size / 2, size};
    for (int part = 0; part < edges.length - 1; part++) {
      int from = edges[part];
      int count = edges[part + 1] - from;
      Accumulator partial = bound.accumulator().get();
      partial.ensureGroups(1);
      partial.addToFirst(
          count, columns.stream().map(column -> column.slice(from, count)).toArray(Vector[]::new));
      Object state = Values.get(bound.state(), partial.state(new int[1], 1), 0);
      total.merge(new int[] {1}, 1, Values.toConstant(bound.state(), state, 1));
    }
    return Values.get(bound.result(), total.result(new int[] {1}, 1), 0);
  }
}
