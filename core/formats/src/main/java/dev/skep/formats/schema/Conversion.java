package dev.skep.formats.schema;

import dev.skep.columns.vector.FlatVector;

/// Changes each value of a column by itself; some may become NULL. For one thread at a time.
@FunctionalInterface
public interface Conversion {
  Conversion NONE = values -> values;

  FlatVector apply(FlatVector values);

  default Conversion then(Conversion next) {
    if (this == NONE || next == NONE) {
      return this == NONE ? next : this;
    }
    return values -> next.apply(apply(values));
  }
}
