package dev.skep.engine.plan;

import dev.skep.columns.type.DataType;
import dev.skep.engine.expression.Expression;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A window or aggregate function over a frame. The frame is always spelled out, Hive's defaults
/// included.
public record WindowCall(
    String function,
    List<Expression> arguments,
    boolean distinct,
    boolean ignoreNulls,
    Frame frame,
    DataType type)
    implements Serializable {

  /// Offsets count from the current row: negative for PRECEDING, zero for CURRENT ROW, absent for
  /// UNBOUNDED.
  ///
  /// @param range whether offsets are in units of the ordering value (RANGE) and not in rows
  public record Frame(boolean range, @Nullable Long start, @Nullable Long end)
      implements Serializable {}
}
