package dev.skep.functions;

import java.util.List;

/// A set of related functions. [FunctionRegistry] finds families through `ServiceLoader`.
public interface FunctionFamily {
  /// The heading in the manual, such as "Strings".
  String title();

  List<FunctionDefinition> functions();
}
