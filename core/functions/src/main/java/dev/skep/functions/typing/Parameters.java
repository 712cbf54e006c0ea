package dev.skep.functions.typing;

import static dev.skep.columns.type.Primitive.*;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.MapType;
import dev.skep.functions.CallSite;
import java.util.List;
import java.util.stream.IntStream;

/// Checks one argument of a call and gives the type that it must be cast to. A bare NULL passes
/// every check but those for arrays and maps.
public final class Parameters {
  private Parameters() {}

  /// One of this class's checks, such as `Parameters::text`.
  @FunctionalInterface
  public interface Rule {
    DataType check(CallSite call, int index);
  }

  /// Checks the number of arguments and each of them. Those after the first `required` may be
  /// absent.
  public static List<DataType> of(CallSite call, int required, Rule... rules) {
    call.requireArity(required, rules.length);
    return IntStream.range(0, call.arity()).mapToObj(i -> rules[i].check(call, i)).toList();
  }

  /// Checks each of any number of arguments by the same rule.
  public static List<DataType> each(CallSite call, Rule rule) {
    return IntStream.range(0, call.arity()).mapToObj(i -> rule.check(call, i)).toList();
  }

  /// Any type, as it is.
  public static DataType any(CallSite call, int index) {
    return call.type(index);
  }

  /// Any type that is not nested, as it is.
  public static DataType primitive(CallSite call, int index) {
    return require(
        call, index, !call.type(index).isNested(), call.type(index), "a primitive value");
  }

  /// STRING, from any type that is not nested.
  public static DataType text(CallSite call, int index) {
    return require(call, index, !call.type(index).isNested(), STRING, "text");
  }

  /// STRING, from text alone.
  public static DataType onlyText(CallSite call, int index) {
    return require(call, index, call.type(index).isText(), STRING, "text");
  }

  /// BINARY as it is, or STRING from text: either way, bytes.
  public static DataType bytes(CallSite call, int index) {
    return call.type(index) == BINARY
        ? BINARY
        : require(call, index, call.type(index).isText(), STRING, "text or binary");
  }

  /// INT, from a number or text.
  public static DataType integer(CallSite call, int index) {
    return require(call, index, isNumberOrText(call, index), INT, "an integer");
  }

  /// BIGINT, from a number or text.
  public static DataType bigint(CallSite call, int index) {
    return require(call, index, isNumberOrText(call, index), BIGINT, "an integer");
  }

  /// Any of the four integer types, as it is.
  public static DataType integral(CallSite call, int index) {
    DataType type = call.type(index);
    return require(call, index, type.isIntegral(), type == VOID ? INT : type, "an integer");
  }

  /// DOUBLE, from a number or text.
  public static DataType real(CallSite call, int index) {
    return require(call, index, isNumberOrText(call, index), DOUBLE, "a number");
  }

  /// A number as it is, or DOUBLE from text.
  public static DataType number(CallSite call, int index) {
    return call.type(index).isNumeric() ? call.type(index) : real(call, index);
  }

  public static DataType bool(CallSite call, int index) {
    return require(call, index, call.type(index) == BOOLEAN, BOOLEAN, "a boolean");
  }

  public static ArrayType array(CallSite call, int index) {
    if (call.type(index) instanceof ArrayType array) {
      return array;
    }
    throw mustBe(call, index, "an array");
  }

  public static MapType map(CallSite call, int index) {
    if (call.type(index) instanceof MapType map) {
      return map;
    }
    throw mustBe(call, index, "a map");
  }

  /// The value of an argument that must be a constant of that class, and not NULL.
  ///
  /// @param what such as "a constant integer"
  public static <T> T constant(CallSite call, int index, Class<T> kind, String what) {
    return call.constant(index, kind).orElseThrow(() -> mustBe(call, index, what));
  }

  /// The value of an argument that must be a constant integer in a range, ends included.
  public static int constantBetween(CallSite call, int index, int least, int most) {
    String what =
        "a constant integer "
            + (most == Integer.MAX_VALUE
                ? "of at least " + least
                : "from " + least + " to " + most);
    long value = constant(call, index, Long.class, what);
    if (!call.type(index).isIntegral() || value < least || value > most) {
      throw mustBe(call, index, what);
    }
    return (int) value;
  }

  public static SkepException mustBe(CallSite call, int index, String what) {
    return call.wrong("argument " + (index + 1) + " must be " + what);
  }

  private static boolean isNumberOrText(CallSite call, int index) {
    return call.type(index).isNumeric() || call.type(index).isText();
  }

  private static DataType require(
      CallSite call, int index, boolean accepted, DataType parameter, String what) {
    if (!accepted && call.type(index) != VOID) {
      throw mustBe(call, index, what);
    }
    return parameter;
  }
}
