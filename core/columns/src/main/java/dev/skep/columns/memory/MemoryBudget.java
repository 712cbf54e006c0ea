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

  /// For sizing the pieces of work that does not fit: what is left, but never next to nothing.
  public long spareBytes() {
    return Math.max(limit - used.get(), limit / 16);
  }

  /// Grants more only if the owner, at `newShare`, leaves as much again to others. That keeps room
  /// for those that cannot spill, and for the copies that growing arrays need.
  boolean tryChange(long bytes, long newShare) {
    if (used.addAndGet(bytes) > limit - newShare && bytes > 0) {
      used.addAndGet(-bytes);
      return false;
    }
    return true;
  }

  void overdraw(long bytes) {
    used.addAndGet(bytes);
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
