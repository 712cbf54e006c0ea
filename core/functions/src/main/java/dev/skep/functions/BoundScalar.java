package dev.skep.functions;

import dev.skep.columns.type.DataType;
import dev.skep.functions.kernel.Kernel;
import java.util.List;
import java.util.function.Supplier;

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
}
