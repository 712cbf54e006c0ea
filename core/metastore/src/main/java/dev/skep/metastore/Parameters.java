package dev.skep.metastore;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/// The maps of properties that most records have. They are immutable and sorted by key.
public final class Parameters {
  private Parameters() {}

  public static Map<String, String> copyOf(Map<String, String> parameters) {
    return parameters.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(parameters));
  }

  public static Map<String, String> with(Map<String, String> known, Map<String, String> added) {
    Map<String, String> merged = new TreeMap<>(known);
    merged.putAll(added);
    return merged;
  }

  public static Map<String, String> without(Map<String, String> known, Collection<String> keys) {
    Map<String, String> kept = new TreeMap<>(known);
    keys.forEach(kept::remove);
    return kept;
  }
}
