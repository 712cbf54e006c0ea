package dev.skep.functions.kernel;

import java.util.function.LongPredicate;

/// The loop that turns booleans into row numbers.
final class TruthTest {
  static final Kernel KERNEL = Kernel.loop(LongPredicate.class, value -> value != 0);

  private TruthTest() {}
}
