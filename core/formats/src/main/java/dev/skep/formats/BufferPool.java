package dev.skep.formats;

import dev.skep.columns.memory.Capacity;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Passes large arrays from one page or split to the next, since each fresh one must be zeroed and
/// hastens a collection. Safe for several threads.
public final class BufferPool {
  private static final int SMALLEST_KEPT = 32 << 10;

  private final NavigableMap<Integer, Deque<byte[]>> free = new TreeMap<>();
  private final long mostBytes;
  private long keptBytes;

  public BufferPool(long mostBytes) {
    this.mostBytes = mostBytes;
  }

  /// An array of at least `length` bytes, with any content.
  public byte[] take(int length) {
    if (length < SMALLEST_KEPT) {
      return new byte[length];
    }
    byte[] kept = removeFitting(length);
    // The slack lets the array serve the next page, which is seldom of just the same size.
    return kept != null ? kept : new byte[Capacity.grow(0, length + length / 32L)];
  }

  /// Hands in an array that nothing refers to any more.
  public synchronized void give(byte[] buffer) {
    if (buffer.length < SMALLEST_KEPT || buffer.length > mostBytes / 2) {
      return;
    }
    if (keptBytes + buffer.length > mostBytes) {
      // What has piled up is of sizes that nobody asks for.
      free.clear();
      keptBytes = 0;
    }
    free.computeIfAbsent(buffer.length, _ -> new ArrayDeque<>()).push(buffer);
    keptBytes += buffer.length;
  }

  private synchronized byte @Nullable [] removeFitting(int length) {
    Map.Entry<Integer, Deque<byte[]>> fitting = free.ceilingEntry(length);
    if (fitting == null || fitting.getKey() / 2 > length) {
      return null;
    }
    byte[] buffer = fitting.getValue().pop();
    if (fitting.getValue().isEmpty()) {
      free.remove(buffer.length);
    }
    keptBytes -= buffer.length;
    return buffer;
  }
}
