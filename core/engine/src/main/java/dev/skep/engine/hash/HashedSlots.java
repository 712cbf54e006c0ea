package dev.skep.engine.hash;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.value.Hashing;

/// Open addressing with linear probing, at most half full. A slot holds a code above its key's
/// number plus one, so a lookup touches one cache line.
final class HashedSlots implements Slots {
  private static final int MAX_SLOT_BITS = 30;

  /// Codes of this many bits fit a table of any size.
  static final int HASH_BITS = Long.SIZE - 1 - MAX_SLOT_BITS;

  /// A table of up to this many slots stays in the processor's cache by itself.
  private static final int CACHED_SLOTS = 1 << 16;

  private static final int PREFETCH_ROWS = 512;

  private final long[] slots;
  private final int slotBits;
  private final int mask;

  /// Only keeps the compiler from dropping the reads of [#prefetch].
  @SuppressWarnings("unused")
  private long fetched;

  HashedSlots(long keys) {
    slotBits = Long.SIZE - Long.numberOfLeadingZeros(2 * keys);
    if (slotBits > MAX_SLOT_BITS) {
      throw new SkepException(
          ErrorCode.OUT_OF_MEMORY,
          "A join or grouping has more than 500 million distinct keys; filter the rows");
    }
    slots = new long[1 << slotBits];
    mask = slots.length - 1;
  }

  boolean canHold(long codeCount) {
    return codeCount <= Long.MAX_VALUE >>> slotBits;
  }

  @Override
  public boolean hasRoom(long keys) {
    return keys <= slots.length / 2;
  }

  @Override
  public int add(long[] codes, int count, int[] ids, int nextId) {
    int size = nextId;
    for (int row = 0; row < count; row++) {
      prefetch(codes, row, count);
      long code = codes[row];
      int slot = seek(home(code), code);
      if (slots[slot] == 0) {
        put(slot, code, size++);
      }
      ids[row] = id(slot);
    }
    return size;
  }

  @Override
  public void find(long[] codes, int count, int[] ids) {
    for (int row = 0; row < count; row++) {
      prefetch(codes, row, count);
      long code = codes[row];
      ids[row] = code == Packing.OUTSIDE ? WordTable.ABSENT : id(seek(home(code), code));
    }
  }

  @Override
  public void restore(long[] codes) {
    for (int id = 0; id < codes.length; id++) {
      prefetch(codes, id, codes.length);

      // No slot holds OUTSIDE, so this finds a free one even where hashes collide.
      put(seek(home(codes[id]), Packing.OUTSIDE), codes[id], id);
    }
  }

  @Override
  public long retainedBytes() {
    return 8L * slots.length;
  }

  /// To be called for each row in turn. Now and then it reads the next rows' slots in a loop with
  /// no branch, so that their cache misses overlap.
  void prefetch(long[] codes, int row, int count) {
    if (isTimeToFetch(row)) {
      fetch(codes, row, Math.min(count, row + PREFETCH_ROWS));
    }
  }

  /// The same where codes are hashes: it also reads the stored keys that they may stand for.
  void prefetch(long[] hashes, int row, int count, Words keys) {
    if (!isTimeToFetch(row)) {
      return;
    }
    int[] ids = new int[Math.min(count - row, PREFETCH_ROWS)];
    for (int i = 0; i < ids.length; i++) {
      long slot = slots[home(hashes[row + i])];
      int isOther = (int) (-((slot >>> slotBits) ^ hashes[row + i]) >> 63);
      ids[i] = Math.max(0, ((int) slot & mask & ~isOther) - 1);
    }
    long sum = 0;
    for (int word = 0; word < keys.width(); word++) {
      long[] column = keys.column(word);
      for (int i = 0; column != null && i < ids.length; i++) {
        sum += column[ids[i]];
      }
    }
    fetched = sum;
  }

  private boolean isTimeToFetch(int row) {
    return row % PREFETCH_ROWS == 0 && slots.length > CACHED_SLOTS;
  }

  private void fetch(long[] codes, int from, int to) {
    long sum = 0;
    for (int row = from; row < to; row++) {
      sum += slots[home(codes[row])];
    }
    fetched = sum;
  }

  int home(long code) {
    return (int) (Hashing.mix(code) >>> (Long.SIZE - slotBits));
  }

  /// The first slot from `start` on that is free or holds the code.
  int seek(int start, long code) {
    int slot = start & mask;
    while (slots[slot] != 0 && slots[slot] >>> slotBits != code) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /// The number in a slot, or `ABSENT` if it is free.
  int id(int slot) {
    return ((int) slots[slot] & mask) - 1;
  }

  void put(int slot, long code, int id) {
    slots[slot] = code << slotBits | (id + 1);
  }
}
