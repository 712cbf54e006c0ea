package dev.skep.formats;

import dev.skep.functions.FunctionContext;
import java.util.Map;

/// A service that supplies one format. All providers are loaded when any is sought, so a provider
/// must leave its library's classes alone until [#create] is called.
public interface FormatProvider {
  /// The format as STORED AS names it, in lower case, such as `orc` or `sequencefile`.
  String name();

  /// @param properties those of the table and its SerDe, over the session's settings
  FileFormat create(Map<String, String> properties, FunctionContext context);
}
