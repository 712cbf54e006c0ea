package dev.skep.functions.cast;

import dev.skep.columns.type.Primitive;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Kernel;
import java.util.List;

/// The functions that are named for a type, and cast to it.
public final class CastFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Conversions";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        cast("boolean udftoboolean", Primitive.BOOLEAN),
        cast("tinyint udftobyte", Primitive.TINYINT),
        cast("smallint udftoshort", Primitive.SMALLINT),
        cast("int udftointeger", Primitive.INT),
        cast("bigint udftolong", Primitive.BIGINT),
        cast("float udftofloat", Primitive.FLOAT),
        cast("double udftodouble", Primitive.DOUBLE),
        cast("string", Primitive.STRING),
        cast("binary", Primitive.BINARY),
        cast("date", Primitive.DATE),
        cast("timestamp", Primitive.TIMESTAMP),
        cast("interval_year_month", Primitive.INTERVAL_YEAR_MONTH),
        cast("interval_day_time", Primitive.INTERVAL_DAY_TIME));
  }

  private static FunctionDefinition cast(String names, Primitive type) {
    return new FunctionDefinition.Scalar(
        Help.of(
            names,
            type + "(value)",
            "The value cast to %s, or NULL if it has no such form.".formatted(type.name())),
        call -> {
          call.requireArity(1);
          Casts.check(call.type(0), type, call.context());
          return BoundScalar.strict(List.of(type), type, () -> Kernel.FIRST_ARGUMENT);
        });
  }
}
