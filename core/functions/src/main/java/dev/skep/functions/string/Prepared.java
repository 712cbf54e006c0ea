package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What a function makes of an argument, such as a compiled pattern, kept until the argument
/// changes. So a constant is prepared once. For one thread.
public final class Prepared<T> {
  private final Function<Bytes, T> preparation;
  private final Bytes source = new Bytes();
  private @Nullable T prepared;

  public Prepared(Function<Bytes, T> preparation) {
    this.preparation = preparation;
  }

  /// @param argument a value of a vector, whose bytes never change
  public T of(Bytes argument) {
    T known = prepared;
    boolean isSameRange =
        argument.data() == source.data()
            && argument.start() == source.start()
            && argument.length() == source.length();
    return known != null && isSameRange ? known : refresh(argument);
  }

  private T refresh(Bytes argument) {
    T known = prepared;
    if (known == null || !source.contentEquals(argument)) {
      known = preparation.apply(argument);
      prepared = known;
    }
    source.set(argument.data(), argument.start(), argument.length());
    return known;
  }
}
