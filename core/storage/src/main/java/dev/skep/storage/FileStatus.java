package dev.skep.storage;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;

/// A file as a listing found it.
///
/// @param version changes whenever the content may have, even within one second; caches key on it
public record FileStatus(Location location, long length, Instant modified, String version)
    implements Serializable {
  private static final Duration FINE_TICK = Duration.ofMillis(50);
  private static final Duration COARSE_TICK = Duration.ofMillis(2100);

  /// Whether a further change is sure to give another version. A store's clock moves in ticks, of
  /// seconds on some, and two changes in one tick look alike; so a fresh file is not cached.
  public boolean isSettled() {
    return Duration.between(modified, Instant.now())
            .abs()
            .compareTo(modified.get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TICK : FINE_TICK)
        > 0;
  }
}
