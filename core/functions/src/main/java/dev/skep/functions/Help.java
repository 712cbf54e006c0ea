package dev.skep.functions;

import java.util.List;

/// What SHOW FUNCTIONS, DESCRIBE FUNCTION and the manual say of a function.
///
/// @param names in lower case: the main name, then synonyms; one that starts with `$` is internal
///   and never listed
/// @param usage such as `substr(text, start[, length])`
/// @param description whole sentences
public record Help(List<String> names, String usage, String description) {
  /// @param names separated by spaces
  public static Help of(String names, String usage, String description) {
    return new Help(List.of(names.split(" ", -1)), usage, description);
  }

  public String name() {
    return names.getFirst();
  }
}
