package dev.skep.functions.operator;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.functions.kernel.Bodies.*;
import dev.skep.functions.kernel.Bodies.TwoBytesTest;
import dev.skep.functions.kernel.Kernel;

/// The six comparisons, which follow [ValueOrder].
enum Comparison {
  LESS(0b001),
  EQUAL(0b010),
  LESS_OR_EQUAL(0b011),
  GREATER(0b100),
  NOT_EQUAL(0b101),
  GREATER_OR_EQUAL(0b110);

  /// From the lowest bit: whether it holds for less, for equal and for greater.
  private final int outcomes;

  Comparison(int outcomes) {
    this.outcomes = outcomes;
  }

  boolean needsOrder() {
    return this != EQUAL && this != NOT_EQUAL;
  }

  Kernel kernel(DataType type) {
    return switch (type.layout()) {
      case LONG -> type.isWide() ? new ByWidth(longs(), wides(type)) : longs();
      case DOUBLE -> doubles();
      case BYTES -> needsOrder() ? orderedBytes() : BytesEquality.kernel(this == EQUAL);
      case ARRAY, STRUCT -> nested(type);
    };
  }

  private boolean holds(int order) {
    return (outcomes >> (Integer.signum(order) + 1) & 1) != 0;
  }

  private Kernel longs() {
    LongsTest test =
        switch (this) {
          case LESS -> (a, b) -> a < b;
          case EQUAL -> (a, b) -> a == b;
          case LESS_OR_EQUAL -> (a, b) -> a <= b;
          case GREATER -> (a, b) -> a > b;
          case NOT_EQUAL -> (a, b) -> a != b;
          case GREATER_OR_EQUAL -> (a, b) -> a >= b;
        };
    return Kernel.loop(LongsTest.class, test);
  }

  /// Each asks about NaN first, because that branch is the predictable one.
  private Kernel doubles() {
    DoublesTest test =
        switch (this) {
          case LESS -> (a, b) -> Double.isNaN(b) ? !Double.isNaN(a) : a < b;
          case EQUAL -> (a, b) -> Double.isNaN(b) ? Double.isNaN(a) : a == b;
          case LESS_OR_EQUAL -> (a, b) -> Double.isNaN(b) || a <= b;
          case GREATER -> (a, b) -> Double.isNaN(a) ? !Double.isNaN(b) : a > b;
          case NOT_EQUAL -> (a, b) -> Double.isNaN(b) ? !Double.isNaN(a) : a != b;
          case GREATER_OR_EQUAL -> (a, b) -> Double.isNaN(a) || a >= b;
        };
    return Kernel.loop(DoublesTest.class, test);
  }

  private Kernel wides(DataType type) {
    WidesTest test =
        type instanceof DecimalType
            ? (a, b) ->
                holds(ValueOrder.compareWords(a.extension(), a.value(), b.extension(), b.value()))
            : (a, b) ->
                holds(ValueOrder.compareWords(a.value(), a.extension(), b.value(), b.extension()));
    return Kernel.loop(WidesTest.class, test);
  }

  private Kernel orderedBytes() {
    return Kernel.loop(TwoBytesTest.class, (a, b) -> holds(a.compare(b)));
  }

  private Kernel nested(DataType type) {
    ValueOrder order = ValueOrder.of(type);
    return Kernel.strictRows(
        Primitive.BOOLEAN,
        (arguments, row, out) ->
            ((LongBuilder) out).append(holds(order.compare(arguments[0], row, arguments[1], row))));
  }
}
