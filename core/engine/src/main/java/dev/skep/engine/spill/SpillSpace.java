package dev.skep.engine.spill;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/// The disk space that all running statements share for rows that do not fit in memory.
public final class SpillSpace {
  private static final long MEGABYTE = 1 << 20;

  private final Path folder;
  private final long limit;
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong written = new AtomicLong();

  /// @param folder is made when it is first needed
  public SpillSpace(Path folder, long limitBytes) {
    this.folder = folder;
    this.limit = limitBytes;
  }

  public long usedBytes() {
    return used.get();
  }

  /// All that has ever been spilled.
  public long writtenBytes() {
    return written.get();
  }

  Path folder() {
    return folder;
  }

  void take(long bytes, String purpose) {
    if (used.addAndGet(bytes) > limit) {
      used.addAndGet(-bytes);
      throw new SkepException(
          ErrorCode.OUT_OF_MEMORY,
          "Not enough memory for %s, and the %d MB of spill space in %s are used up; raise skep.memory or skep.spill.size"
              .formatted(purpose, limit / MEGABYTE, folder));
    }
    written.addAndGet(bytes);
  }

  void give(long bytes) {
    used.addAndGet(-bytes);
  }
}
