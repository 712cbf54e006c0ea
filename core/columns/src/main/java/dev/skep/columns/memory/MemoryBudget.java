package dev.skep.columns.memory;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.util.concurrent.atomic.AtomicLong;

/// The memory that all running statements share. Safe for several threads.
public final class MemoryBudget {
  private static final long MEGABYTE = 1 << 20;

  private final long limit;
  private final AtomicLong used = new AtomicLong();
  private volatile Loan loan = new Loan(0, () -> {});

  private record Loan(long bytes, Runnable recall) {}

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

  /// What a cache may hold: what is left when statements have twice their present memory.
  public long idleBytes() {
    return Math.max(0, limit - 2 * used.get());
  }

  /// Notes what the one cache holds now.
  ///
  /// @param recall is run when that exceeds the idle bytes, and must shrink the cache and say so
  ///   here
  public void lend(long bytes, Runnable recall) {
    loan = new Loan(bytes, recall);
  }

  /// Grants more only if the owner, at `newShare`, leaves as much again to others. That keeps room
  /// for those that cannot spill, and for the copies that growing arrays need.
  boolean tryChange(long bytes, long newShare) {
    if (used.addAndGet(bytes) > limit - newShare && bytes > 0) {
      used.addAndGet(-bytes);
      return false;
    }
    recallLoan();
    return true;
  }

  void overdraw(long bytes) {
    used.addAndGet(bytes);
    recallLoan();
  }

  void change(long bytes, String purpose) {
    if (used.addAndGet(bytes) > limit && bytes > 0) {
      used.addAndGet(-bytes);
      throw new SkepException(
          ErrorCode.OUT_OF_MEMORY,
          "Not enough memory for %s: the budget of %d MB is used up; raise skep.memory"
              .formatted(purpose, limit / MEGABYTE));
    }
    recallLoan();
  }

  private void recallLoan() {
    Loan present = loan;
    if (present.bytes() > idleBytes()) {
      present.recall().run();
    }
  }
}
