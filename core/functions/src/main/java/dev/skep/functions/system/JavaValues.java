package dev.skep.functions.system;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.BINARY;
import static dev.skep.columns.type.Primitive.BOOLEAN;
import static dev.skep.columns.type.Primitive.DATE;
import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.FLOAT;
import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.SMALLINT;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.columns.type.Primitive.TIMESTAMP;
import static dev.skep.columns.type.Primitive.TINYINT;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.value.Binary;
import dev.skep.functions.CallSite;
import dev.skep.functions.typing.Parameters;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The Java objects that `reflect` and `reflect2` exchange with methods.
final class JavaValues {
  private static final Map<DataType, Class<?>> CLASSES =
      Map.of(
          BOOLEAN,
          Boolean.class,
          TINYINT,
          Byte.class,
          SMALLINT,
          Short.class,
          INT,
          Integer.class,
          BIGINT,
          Long.class,
          FLOAT,
          Float.class,
          DOUBLE,
          Double.class,
          STRING,
          String.class,
          BINARY,
          byte[].class,
          TIMESTAMP,
          TimeObject.class);

  private JavaValues() {}

  /// The type in which an argument is passed.
  static DataType parameter(CallSite call, int index) {
    DataType type = Parameters.primitive(call, index);
    if (CLASSES.containsKey(type)) {
      return type;
    }
    return type instanceof DecimalType ? DOUBLE : type == DATE ? TIMESTAMP : STRING;
  }

  static Class<?> classOf(DataType parameter) {
    return Objects.requireNonNull(CLASSES.get(parameter));
  }

  /// STRING for a class that has no type of its own.
  static DataType typeOf(Class<?> result) {
    Class<?> boxed = JavaMethod.boxed(result);
    return CLASSES.keySet().stream()
        .filter(type -> classOf(type) == boxed)
        .findFirst()
        .orElse(STRING);
  }

  /// @param value in the classes of [Values]
  static @Nullable Object toJava(DataType type, @Nullable Object value) {
    return switch (value) {
      case Long number when type == TINYINT -> (Object) number.byteValue();
      case Long number when type == SMALLINT -> (Object) number.shortValue();
      case Long number when type == INT -> (Object) number.intValue();
      case Double number when type == FLOAT -> (Object) number.floatValue();
      case Binary binary -> binary.bytes();
      case LocalDateTime time -> new TimeObject(time);
      case null, default -> value;
    };
  }

  /// Gives a value in the classes of [Values].
  static @Nullable Object fromJava(DataType type, @Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Object[] array -> Arrays.toString(array);
      case byte[] bytes -> type == BINARY ? new Binary(bytes) : Arrays.toString(bytes);
      case Number number when type.isIntegral() -> (Object) number.longValue();
      case Number number when type.isNumeric() -> (Object) number.doubleValue();
      default -> type == STRING ? value.toString() : value;
    };
  }
}
