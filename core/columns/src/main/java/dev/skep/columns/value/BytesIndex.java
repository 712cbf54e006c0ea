package dev.skep.columns.value;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Numbers distinct byte strings from zero, in the order in which they first come, and keeps a copy
/// of each.
///
/// Several threads may call [#find] once no thread calls [#add].
public final class BytesIndex {
  public static final int ABSENT = -1;
  private static final long HASH_BITS = 0xFFFFFFFF00000000L;

  private static final int CACHED_SLOTS = 1 << 15;
  private static final int PREFETCH_ROWS = 256;

  /// Only keeps the compiler from dropping the reads of [#prefetch].
  @SuppressWarnings("unused")
  private int fetched;

  private byte[] data = new byte[64];
  private int[] offsets = new int[16];

  /// The upper half of the hash and the number plus one; zero when free.
  private long[] slots = new long[32];

  private int size;

  public int size() {
    return size;
  }

  public int find(byte[] source, int start, int length) {
    return (int) slots[slotOf(Hashing.bytes(source, start, length), source, start, length)] - 1;
  }

  /// Gives the string's number, which is `size() - 1` afterwards if the string is new.
  public int add(byte[] source, int start, int length) {
    return add(Hashing.bytes(source, start, length), source, start, length);
  }

  /// Writes each row's number, as [#add] or [#find] gives it, except where `skipped` is set.
  public void number(
      BytesVector strings, boolean @Nullable [] skipped, boolean adding, long[] numbers) {
    byte[] source = strings.data();
    int[] starts = strings.starts();
    int[] lengths = strings.lengths();
    for (int from = 0; from < strings.size(); from += PREFETCH_ROWS) {
      int to = Math.min(strings.size(), from + PREFETCH_ROWS);
      for (int row = from; row < to; row++) {
        numbers[row] = Hashing.bytes(source, starts[row], lengths[row]);
      }
      if (slots.length > CACHED_SLOTS) {
        prefetch(numbers, from, to);
      }
      for (int row = from; row < to; row++) {
        if (skipped != null && skipped[row]) {
          numbers[row] = 0;
        } else if (adding) {
          numbers[row] = add(numbers[row], source, starts[row], lengths[row]);
        } else {
          numbers[row] = (int) slots[slotOf(numbers[row], source, starts[row], lengths[row])] - 1L;
        }
      }
    }
  }

  /// Reads each hash's slot, and the string there if it may be the one, in loops with no branch, so
  /// that the cache misses overlap.
  private void prefetch(long[] hashes, int from, int to) {
    int[] found = new int[to - from];
    for (int row = from; row < to; row++) {
      long entry = slots[home(hashes[row])];
      int isOther = (int) (-((entry ^ hashes[row]) >>> 32) >> 63);
      found[row - from] = (int) entry & ~isOther;
    }
    for (int i = 0; i < found.length; i++) {
      found[i] = offsets[found[i]];
    }
    int sum = 0;
    for (int end : found) {
      sum += data[Math.max(0, end - 1)];
    }
    fetched = sum;
  }

  /// Slots are in the order of their hashes, so growing the table reads and writes it in order.
  private int home(long hash) {
    return (int) (hash >>> (Integer.SIZE + 1 + Integer.numberOfLeadingZeros(slots.length)));
  }

  private int add(long hash, byte[] source, int start, int length) {
    int slot = slotOf(hash, source, start, length);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    store(source, start, length);
    slots[slot] = (hash & HASH_BITS) | size;
    if (size > slots.length / 2) {
      rehash();
    }
    return size - 1;
  }

  /// The strings with the given numbers, sharing this index's bytes.
  public BytesVector select(int[] numbers, int count) {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = offsets[numbers[i]];
      lengths[i] = offsets[numbers[i] + 1] - starts[i];
    }
    return new BytesVector(count, data, starts, lengths, null);
  }

  public long retainedBytes() {
    return data.length + 4L * offsets.length + 8L * slots.length;
  }

  private int slotOf(long hash, byte[] source, int start, int length) {
    int mask = slots.length - 1;
    for (int slot = home(hash); ; slot = (slot + 1) & mask) {
      long entry = slots[slot];
      if (entry == 0
          || (((entry ^ hash) & HASH_BITS) == 0
              && matches((int) entry - 1, source, start, length))) {
        return slot;
      }
    }
  }

  private boolean matches(int number, byte[] source, int start, int length) {
    int stored = offsets[number];
    if (offsets[number + 1] - stored != length) {
      return false;
    }
    return length <= Long.BYTES
        ? Bytes.partialWord(data, stored, length) == Bytes.partialWord(source, start, length)
        : Arrays.equals(data, stored, stored + length, source, start, start + length);
  }

  private void store(byte[] source, int start, int length) {
    int end = offsets[size];
    if (length > data.length - end) {
      data = Arrays.copyOf(data, Capacity.grow(data.length, (long) end + length));
    }
    if (size + 2 > offsets.length) {
      offsets = Arrays.copyOf(offsets, Capacity.grow(offsets.length, size + 2L));
    }
    System.arraycopy(source, start, data, end, length);
    offsets[++size] = end + length;
  }

  private void rehash() {
    long[] old = slots;
    slots = new long[Capacity.grow(0, 2L * old.length)];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = home(entry);
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }
}
