package dev.skep.columns.memory;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.util.concurrent.atomic.AtomicLong;

/// The memory that all running statements share. Safe for several threads.
public final class MemoryBudget {
  private static final long MEGABYTE = 1 << 20;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  public MemoryBudget(long limitBytes) {
    this.limit = limitBytes;
  }

  /// Opens an empty reservation. `purpose` completes "not enough memory for …".
  public Reservation reserve(String purpose) {
    return new Reservation(this, purpose);
  }

  public long limitBytes() {
    return limit;
  }

  public long usedBytes() {
    return used.get();
  }

  void change(long bytes, String purpose) {
    if (used.addAndGet(bytes) > limit && bytes > 0) {
      used.addAndGet(-bytes);
      throw new SkepException(
          ErrorCode.OUT_OF_MEMORY,
          "Not enough memory for %s: the budget of %d MB is used up; raise skep.memory"
              .formatted(purpose, limit / MEGABYTE));
    }
  }
}
