package dev.skep.functions;

import dev.skep.columns.type.DataType;
import java.util.List;
import java.util.function.Supplier;

/// An aggregate function, ready for one call.
///
/// @param state the type of the partial results that accumulators exchange
/// @param orderSensitive whether the result depends on the order of the rows, as that of
///   `collect_list` does
/// @param distinct whether the accumulator must be given each of a group's values only once, as if
///   the call said DISTINCT
public record BoundAggregate(
    List<DataType> parameters,
    DataType result,
    DataType state,
    boolean orderSensitive,
    boolean distinct,
    Supplier<Accumulator> accumulator) {
  public BoundAggregate(
      List<DataType> parameters,
      DataType result,
      DataType state,
      boolean orderSensitive,
      Supplier<Accumulator> accumulator) {
    this(parameters, result, state, orderSensitive, false, accumulator);
  }
}
