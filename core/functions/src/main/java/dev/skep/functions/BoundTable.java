package dev.skep.functions;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.functions.kernel.Kernel;
import java.util.List;
import java.util.function.Supplier;

/// A table function, ready for one call.
///
/// @param kernel yields, for each input row, an array of structs that are its output rows; NULL
///   stands for none
public record BoundTable(List<DataType> parameters, List<Field> columns, Supplier<Kernel> kernel) {}
