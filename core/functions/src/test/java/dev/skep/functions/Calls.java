package dev.skep.functions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Binary;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.CallSite.Argument;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.typing.Coercions;
import java.math.BigDecimal;
import java.time.*;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Calls functions by name on boxed values, as the planner and engine would.
///
/// A value's class gives its type: `Integer` is INT, `Long` BIGINT, `Float` FLOAT, `List` an array,
/// null VOID, and so on. Use [#typed] for any other type. Results are in the classes of [Values].
public final class Calls {
  private Calls() {}

  /// A constant of a given type, in the classes of [Values] or any boxed number.
  public static Argument typed(DataType type, @Nullable Object value) {
    return Argument.constant(type, normalise(value));
  }

  /// A value that the function's binder cannot see, as if it came from a column.
  public static Argument column(@Nullable Object value) {
    Argument argument = argument(value);
    return new Argument(argument.type(), false, argument.value());
  }

  public static Argument decimal(String digits, int precision, int scale) {
    return typed(new DecimalType(precision, scale), new BigDecimal(digits).setScale(scale));
  }

  /// The result of a scalar function.
  public static @Nullable Object call(String name, @Nullable Object... values) {
    return callIn(FunctionContext.defaults(), name, values);
  }

  public static @Nullable Object callIn(
      FunctionContext context, String name, @Nullable Object... values) {
    List<Argument> given = arguments(values);
    BoundScalar first = FunctionRegistry.builtIn().bindScalar(site(name, given, context));
    List<Argument> cast = cast(given, first.parameters(), context);
    BoundScalar bound = FunctionRegistry.builtIn().bindScalar(site(name, cast, context));
    assertThat(bound.parameters()).as("parameters when bound again").isEqualTo(first.parameters());
    assertThat(bound.result()).as("result when bound again").isEqualTo(first.result());
    Vector[] vectors = cast.stream().map(Calls::vector).toArray(Vector[]::new);
    return Values.get(bound.result(), bound.kernel().get().apply(vectors, 1), 0);
  }

  /// The result type of a scalar function, as Hive spells it.
  public static String typeOf(String name, @Nullable Object... values) {
    CallSite site = site(name, arguments(values), FunctionContext.defaults());
    return FunctionRegistry.builtIn().bindScalar(site).result().toString();
  }

  public static Argument argument(@Nullable Object value) {
    return value instanceof Argument argument ? argument : typed(typeOf(value), value);
  }

  private static List<Argument> arguments(@Nullable Object @Nullable [] values) {
    return values == null
        ? List.of(argument(null))
        : Arrays.stream(values).map(Calls::argument).toList();
  }

  private static CallSite site(String name, List<Argument> arguments, FunctionContext context) {
    return new CallSite(
        name,
        arguments.stream().map(a -> a.isConstant() ? a : Argument.variable(a.type())).toList(),
        context);
  }

  private static List<Argument> cast(
      List<Argument> arguments, List<DataType> types, FunctionContext context) {
    List<Argument> result = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Argument argument = arguments.get(i);
      DataType type = types.get(i);
      Object value = Casts.convert(argument.value(), argument.type(), type, context);
      result.add(new Argument(type, argument.isConstant(), value));
    }
    return result;
  }

  private static Vector vector(Argument argument) {
    ConstantVector constant = Values.toConstant(argument.type(), argument.value(), 1);
    return argument.isConstant() ? constant : constant.base();
  }

  private static DataType typeOf(@Nullable Object value) {
    return switch (value) {
      case null -> Primitive.VOID;
      case Boolean _ -> Primitive.BOOLEAN;
      case Byte _ -> Primitive.TINYINT;
      case Short _ -> Primitive.SMALLINT;
      case Integer _ -> Primitive.INT;
      case Long _ -> Primitive.BIGINT;
      case Float _ -> Primitive.FLOAT;
      case Double _ -> Primitive.DOUBLE;
      case BigDecimal number ->
          new DecimalType(Math.max(number.precision(), number.scale()), number.scale());
      case String _ -> Primitive.STRING;
      case Binary _ -> Primitive.BINARY;
      case LocalDate _ -> Primitive.DATE;
      case LocalDateTime _ -> Primitive.TIMESTAMP;
      case Instant _ -> Primitive.TIMESTAMP_LOCAL_ZONE;
      case Period _ -> Primitive.INTERVAL_YEAR_MONTH;
      case Duration _ -> Primitive.INTERVAL_DAY_TIME;
      case List<?> elements -> new ArrayType(typeOfEach(elements));
      case Map<?, ?> map -> new MapType(typeOfEach(map.keySet()), typeOfEach(map.values()));
      default -> throw new IllegalArgumentException("No type for " + value.getClass());
    };
  }

  private static DataType typeOfEach(Collection<?> values) {
    return Coercions.common(values.stream().map(Calls::typeOf).toList()).orElseThrow();
  }

  private static @Nullable Object normalise(@Nullable Object value) {
    return switch (value) {
      case Byte _, Short _, Integer _ -> (Object) ((Number) value).longValue();
      case Float number -> (Object) number.doubleValue();
      case List<?> elements -> elements.stream().map(Calls::normalise).toList();
      case Map<?, ?> map -> {
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        map.forEach((key, mapped) -> entries.put(normalise(key), normalise(mapped)));
        yield entries;
      }
      case null, default -> value;
    };
  }
}
