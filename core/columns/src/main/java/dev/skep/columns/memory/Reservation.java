package dev.skep.columns.memory;

/// One owner's share of a [MemoryBudget]. Closing gives it back, and may be done more than once.
public final class Reservation implements AutoCloseable {
  private final MemoryBudget budget;
  private final String purpose;
  private long bytes;

  Reservation(MemoryBudget budget, String purpose) {
    this.budget = budget;
    this.purpose = purpose;
  }

  /// Sets the share to `newBytes`, or fails with OUT_OF_MEMORY and leaves it as it was.
  public synchronized void resize(long newBytes) {
    budget.change(newBytes - bytes, purpose);
    bytes = newBytes;
  }

  public synchronized void grow(long moreBytes) {
    resize(bytes + moreBytes);
  }

  @Override
  public void close() {
    resize(0);
  }
}
