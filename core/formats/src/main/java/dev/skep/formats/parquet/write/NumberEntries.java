package dev.skep.formats.parquet.write;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.formats.parquet.footer.SchemaNode;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Values of one or two words. Floating-point numbers are told apart by their bits.
final class NumberEntries implements DictionaryEntries {
  /// Multiplying by it spreads evenly spaced numbers, the usual kind, with hardly a collision.
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private static final int SLOTS_PER_ENTRY = 4;

  /// Keeps a column of few values, for which most rows come, all but free of collisions.
  private static final int LEAST_SLOTS = 1 << 10;

  private final int width;
  private final boolean isFloatingPoint;
  private long[] words = new long[16];
  private long @Nullable [] extensions;

  /// An entry's number plus one; zero when free.
  private int[] slots = new int[LEAST_SLOTS];

  private int size;

  NumberEntries(SchemaElement leaf) {
    width = SchemaNode.width(leaf);
    isFloatingPoint = leaf.getType() == Type.FLOAT || leaf.getType() == Type.DOUBLE;
  }

  @Override
  public void number(FlatVector values, int[] ids, int first) {
    LongVector numbers =
        values instanceof DoubleVector doubles
            ? LongVector.of(PlainValues.bits(doubles))
            : (LongVector) values;
    if (extensions == null && numbers.extensions() != null) {
      extensions = new long[words.length];
    }
    long[] wanted = numbers.values();
    int count = numbers.size();
    for (int row = 0; row < count; row++) {
      if (extensions == null) {
        row = numberKnown(wanted, row, count, ids, first);
      }
      if (row < count) {
        ids[first + row] = add(wanted[row], numbers.getExtension(row));
      }
    }
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public FlatVector values() {
    return isFloatingPoint
        ? DoubleVector.of(
            Arrays.stream(words, 0, size).mapToDouble(Double::longBitsToDouble).toArray())
        : new LongVector(size, words, extensions, null);
  }

  @Override
  public long plainBytes() {
    return (long) size * width;
  }

  @Override
  public long retainedBytes() {
    return 8L * words.length * (extensions == null ? 1 : 2) + 4L * slots.length;
  }

  /// Numbers rows for as long as each is found in the first slot tried, and gives the next row.
  private int numberKnown(long[] wanted, int from, int to, int[] ids, int first) {
    int[] table = slots;
    long[] known = words;
    for (int row = from; row < to; row++) {
      int id = table[home(wanted[row], 0, table.length)] - 1;
      if (id < 0 || known[id] != wanted[row]) {
        return row;
      }
      ids[first + row] = id;
    }
    return to;
  }

  private int add(long word, long extension) {
    int slot = slotOf(word, extension);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    words[size] = word;
    if (extensions != null) {
      extensions[size] = extension;
    }
    slots[slot] = ++size;
    if (size == words.length) {
      grow();
    }
    return size - 1;
  }

  private int slotOf(long word, long extension) {
    int slot = home(word, extension, slots.length);
    while (slots[slot] != 0
        && (words[slots[slot] - 1] != word || extensionOf(slots[slot] - 1) != extension)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private long extensionOf(int id) {
    return extensions == null ? 0 : extensions[id];
  }

  private static int home(long word, long extension, int slotCount) {
    long hash = (word + extension * GOLDEN) * GOLDEN;
    return (int) (hash >>> (Integer.SIZE + 1 + Integer.numberOfLeadingZeros(slotCount)));
  }

  private void grow() {
    words = Arrays.copyOf(words, Capacity.grow(0, 2L * size));
    extensions = extensions == null ? null : Arrays.copyOf(extensions, words.length);
    slots = new int[Math.max(LEAST_SLOTS, words.length * SLOTS_PER_ENTRY)];
    for (int id = 0; id < size; id++) {
      slots[slotOf(words[id], extensionOf(id))] = id + 1;
    }
  }
}
