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

  /// For an owner that can spill: sets the share if the budget can easily spare it.
  public synchronized boolean tryResize(long newBytes) {
    boolean granted = budget.tryChange(newBytes - bytes, newBytes);
    if (granted) {
      bytes = newBytes;
    }
    return granted;
  }

  public synchronized boolean tryGrow(long moreBytes) {
    return tryResize(bytes + moreBytes);
  }

  /// Sets the share even beyond the budget, for a piece of work that was cut to fit in it.
  public synchronized void insistOn(long newBytes) {
    budget.overdraw(newBytes - bytes);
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
