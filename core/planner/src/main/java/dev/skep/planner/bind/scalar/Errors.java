package dev.skep.planner.bind.scalar;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.tree.Position;
import java.util.function.Supplier;

/// Makes errors that say where in the statement their cause is.
public final class Errors {
  private Errors() {}

  public static SkepException at(Position position, ErrorCode code, String detail) {
    return new SkepException(code, prefix(position) + detail);
  }

  public static SkepException invalid(Position position, String detail) {
    return at(position, ErrorCode.INVALID_STATEMENT, detail);
  }

  /// Runs a step that knows no positions, and adds one to its error.
  public static <T> T locate(Position position, Supplier<T> step) {
    try {
      return step.get();
    } catch (SkepException failure) {
      throw new SkepException(failure.code(), prefix(position) + failure.detail(), failure);
    }
  }

  /// Such as `1 column` or `2 columns`.
  public static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static String prefix(Position position) {
    return position.line() == 0 ? "" : position + " ";
  }
}
