package dev.skep.planner.bind;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.Suggestions;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Query;
import dev.skep.hiveql.tree.Window;
import dev.skep.planner.bind.scalar.Errors;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The windows of a WINDOW clause.
final class NamedWindows {
  private final Map<Identifier, Window> byName = new HashMap<>();

  NamedWindows(List<Query.NamedWindow> windows) {
    for (Query.NamedWindow window : windows) {
      if (byName.put(window.name(), window.window()) != null) {
        throw Errors.at(
            window.name().position(),
            ErrorCode.AMBIGUOUS_NAME,
            "WINDOW defines '" + window.name() + "' twice; rename one");
      }
    }
  }

  /// The window with the parts that it lacks taken from those that it is based on.
  Window complete(Window window) {
    Window result = window;
    for (int steps = 0; result.base() != null; steps++) {
      Identifier name = result.base();
      Window base = byName.get(name);
      if (base == null) {
        throw Errors.invalid(
            name.position(),
            "Window '%s' is not defined%s"
                .formatted(
                    name,
                    Suggestions.didYouMean(
                        name.text(), Identifier.names(List.copyOf(byName.keySet())))));
      }
      if (steps == byName.size()) {
        throw Errors.invalid(name.position(), "Window '" + name + "' is based on itself");
      }
      result =
          new Window(
              base.base(),
              result.partitionBy().isEmpty() ? base.partitionBy() : result.partitionBy(),
              result.orderBy().isEmpty() ? base.orderBy() : result.orderBy(),
              result.frame() == null ? base.frame() : result.frame());
    }
    return result;
  }
}
