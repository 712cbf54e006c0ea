package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import java.util.Arrays;

/// Bytes to search for. The search tests eight positions at a time for two of the bytes, and
/// compares the rest only where both fit.
public final class Needle {
  private static final String COMMONEST_FIRST = " etaoinsrlhdcu";

  private final byte[] bytes;
  private final int firstOffset;
  private final int secondOffset;
  private final long first;
  private final long second;
  private final long head;

  public Needle(byte[] bytes) {
    this.bytes = bytes;
    firstOffset = rarest(bytes, -1);
    secondOffset = rarest(bytes, firstOffset);
    first = Bytes.partialWord(bytes, firstOffset, Math.min(1, bytes.length)) * Utf8.LOW_BITS;
    second = Bytes.partialWord(bytes, secondOffset, Math.min(1, bytes.length)) * Utf8.LOW_BITS;
    head = Bytes.partialWord(bytes, 0, Math.min(bytes.length, Long.BYTES));
  }

  public static Needle of(Bytes value) {
    return new Needle(value.toArray());
  }

  public int length() {
    return bytes.length;
  }

  /// Whether the bytes are at `position`, where `data` must have room for them.
  public boolean isAt(byte[] data, int position) {
    int length = bytes.length;
    return Bytes.partialWord(data, position, Math.min(length, Long.BYTES)) == head
        && (length <= Long.BYTES
            || Arrays.equals(data, position, position + length, bytes, 0, length));
  }

  /// The first position of the bytes that lies wholly from `start` up to `end`, or -1.
  public int find(byte[] data, int start, int end) {
    int last = end - bytes.length;
    if (bytes.length == 0) {
      return start <= last ? start : -1;
    }
    // Words may reach past `end`, though never past the array.
    int wordLimit = Math.min(last + 1, data.length - bytes.length - Long.BYTES + 2);
    int position = start;
    for (; position < wordLimit; position += Long.BYTES) {
      long difference =
          (Bytes.word(data, position + firstOffset) ^ first)
              | (Bytes.word(data, position + secondOffset) ^ second);
      long candidates = (difference - Utf8.LOW_BITS) & ~difference & Utf8.HIGH_BITS;
      if (candidates != 0) {
        int found = confirm(data, position, candidates);
        if (found >= 0) {
          return found <= last ? found : -1;
        }
      }
    }
    for (; position <= last; position++) {
      if (isAt(data, position)) {
        return position;
      }
    }
    return -1;
  }

  /// The last position of the bytes that lies wholly from `start` up to `end`, or -1.
  public int findLast(byte[] data, int start, int end) {
    for (int position = end - bytes.length; position >= start; position--) {
      if (isAt(data, position)) {
        return position;
      }
    }
    return -1;
  }

  private int confirm(byte[] data, int position, long candidates) {
    for (long left = candidates; left != 0; left &= left - 1) {
      int candidate = position + (Long.numberOfTrailingZeros(left) >>> 3);
      if (isAt(data, candidate)) {
        return candidate;
      }
    }
    return -1;
  }

  /// The offset of the byte least likely in ordinary text; of equals, the farthest from `taken`.
  private static int rarest(byte[] bytes, int taken) {
    int best = 0;
    long bestScore = -1;
    for (int offset = 0; offset < bytes.length; offset++) {
      int rank = COMMONEST_FIRST.indexOf(bytes[offset]);
      long rarity = rank < 0 ? COMMONEST_FIRST.length() : rank;
      long score = rarity << Integer.SIZE | Math.abs(offset - taken);
      if (offset != taken && score > bestScore) {
        best = offset;
        bestScore = score;
      }
    }
    return best;
  }
}
