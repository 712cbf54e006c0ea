package dev.skep.functions;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.functions.kernel.Kernel;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A scalar function, ready for one call.
///
/// @param strict whether a NULL in any argument always gives NULL
/// @param kernel called once for each thread that evaluates the call, so a kernel may keep state
public record BoundScalar(
    List<DataType> parameters, DataType result, boolean strict, Supplier<Kernel> kernel) {
  public static BoundScalar strict(
      List<DataType> parameters, DataType result, Supplier<Kernel> kernel) {
    return new BoundScalar(parameters, result, true, kernel);
  }

  public static BoundScalar nullAware(
      List<DataType> parameters, DataType result, Supplier<Kernel> kernel) {
    return new BoundScalar(parameters, result, false, kernel);
  }

  /// A function of no arguments.
  ///
  /// @param value in the classes of [Values]
  public static BoundScalar constant(CallSite call, DataType result, @Nullable Object value) {
    call.requireArity(0);
    return nullAware(List.of(), result, () -> (_, size) -> Values.toConstant(result, value, size));
  }
}
