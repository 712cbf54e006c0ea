package dev.skep.functions;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One call of a function, as its binder sees it. `count(*)` has no arguments.
public record CallSite(String name, List<Argument> arguments, FunctionContext context) {
  /// @param value of a constant, in the classes of `Values`
  public record Argument(DataType type, boolean isConstant, @Nullable Object value) {
    public static Argument variable(DataType type) {
      return new Argument(type, false, null);
    }

    public static Argument constant(DataType type, @Nullable Object value) {
      return new Argument(type, true, value);
    }
  }

  public int arity() {
    return arguments.size();
  }

  public DataType type(int index) {
    return arguments.get(index).type();
  }

  public List<DataType> types() {
    return arguments.stream().map(Argument::type).toList();
  }

  /// The argument's value, if it is a constant of that class and not NULL.
  public <T> Optional<T> constant(int index, Class<T> kind) {
    return Optional.ofNullable(arguments.get(index).value())
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  public void requireArity(int count) {
    requireArity(count, count);
  }

  /// @param most `Integer.MAX_VALUE` for no limit
  public void requireArity(int least, int most) {
    if (arity() < least || arity() > most) {
      String range = most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
      throw wrong(
          "it takes " + (least == most ? least : range) + " argument" + (most == 1 ? "" : "s"));
    }
  }

  /// The error for a call that breaks the function's rules.
  public SkepException wrong(String reason) {
    String types = types().stream().map(DataType::toString).collect(Collectors.joining(", "));
    return new SkepException(
        ErrorCode.WRONG_ARGUMENTS, "Wrong arguments for " + name + "(" + types + "): " + reason);
  }
}
