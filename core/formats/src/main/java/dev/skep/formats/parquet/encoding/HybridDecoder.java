package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.Bytes;
import java.util.Arrays;

/// Reads the mix of repeated and bit-packed runs in which Parquet keeps levels, dictionary ids and
/// booleans.
public final class HybridDecoder {
  /// What one word holds from any bit of its first byte on.
  private static final int BITS_PER_READ = Long.SIZE - Byte.SIZE;

  private final ByteCursor input;
  private final byte[] data;
  private final int width;

  private int leftInRun;
  private boolean packed;
  private int repeated;
  private int packedStart;
  private int packedIndex;

  public HybridDecoder(ByteCursor input, int width) {
    Malformed.unless(width <= Integer.SIZE, "a page has an impossible bit width");
    this.input = input;
    this.data = input.data();
    this.width = width;
  }

  /// Zeros without end: the levels of a column that needs none.
  public static HybridDecoder zeros() {
    HybridDecoder decoder = new HybridDecoder(new ByteCursor(new byte[0], 0, 0), 0);
    decoder.leftInRun = Integer.MAX_VALUE;
    return decoder;
  }

  /// All that is left of the input, as one packed run with no header.
  public static HybridDecoder ofPacked(ByteCursor input, int width) {
    HybridDecoder decoder = new HybridDecoder(input, width);
    decoder.startPacked(Integer.MAX_VALUE);
    return decoder;
  }

  /// Levels in the deprecated BIT_PACKED encoding, which puts the highest bit first.
  public static HybridDecoder ofHighBitFirst(ByteCursor input, int width, int count) {
    long bits = (long) count * width;
    int length = (int) Math.min(Integer.MAX_VALUE, (bits + 7) / 8);
    int start = input.take(length);
    byte[] turned = new byte[length + Words.PADDING];
    for (long bit = 0; bit < bits; bit++) {
      int value = (input.data()[start + (int) (bit >>> 3)] >>> (7 - (int) (bit & 7))) & 1;
      long target = bit / width * width + (width - 1 - bit % width);
      turned[(int) (target >>> 3)] |= (byte) (value << (int) (target & 7));
    }
    return ofPacked(new ByteCursor(turned, 0, length), width);
  }

  /// Moves past the next `count` numbers if one run says that they all equal `value`.
  public boolean skipIfAll(int value, int count) {
    ensureRun();
    if (packed || repeated != value || leftInRun < count) {
      return false;
    }
    leftInRun -= count;
    return true;
  }

  public void skip(int count) {
    for (int left = count; left > 0; ) {
      int step = step(left);
      advance(step);
      left -= step;
    }
  }

  public void read(int[] out, int at, int count) {
    for (int done = 0; done < count; ) {
      int step = step(count - done);
      if (packed) {
        BitUnpacker.unpack(data, packedStart, width, packedIndex, step, out, at + done);
      } else {
        Arrays.fill(out, at + done, at + done + step, repeated);
      }
      advance(step);
      done += step;
    }
  }

  /// Reads numbers of one bit into clear words, which have one word to spare.
  public void readBits(long[] out, int count) {
    for (int done = 0; done < count; ) {
      int step = Math.min(step(count - done), BITS_PER_READ);
      long bits =
          packed
              ? Words.getLong(data, packedStart + (packedIndex >>> 3)) >>> (packedIndex & 7)
              : -repeated;
      bits &= ~(-1L << step);
      out[done >>> 6] |= bits << done;
      out[(done >>> 6) + 1] |= bits >>> 1 >>> ~done;
      advance(step);
      done += step;
    }
  }

  /// Moves past `span` numbers and gives those at the ascending `positions[0..count)` among them.
  public int[] gather(int[] positions, int count, int span) {
    int[] out = new int[count];
    int next = 0;
    for (int done = 0; done < span; ) {
      int step = step(span - done);
      int end = done + step;
      if (packed) {
        next = gatherPacked(positions, next, count, end, packedIndex - done, out);
      } else {
        for (; next < count && positions[next] < end; next++) {
          out[next] = repeated;
        }
      }
      advance(step);
      done = end;
    }
    return out;
  }

  private int gatherPacked(int[] positions, int from, int count, int end, int shift, int[] out) {
    int next = from;
    for (; next < count && positions[next] < end; next++) {
      out[next] = BitUnpacker.get(data, packedStart, width, positions[next] + shift);
    }
    return next;
  }

  private int step(int wanted) {
    ensureRun();
    return Math.min(wanted, leftInRun);
  }

  private void advance(int count) {
    leftInRun -= count;
    packedIndex += count;
  }

  private void ensureRun() {
    while (leftInRun == 0) {
      long header = input.readVarint();
      int length = (int) Math.min(header >>> 1, Integer.MAX_VALUE);
      if ((header & 1) != 0) {
        startPacked(length * 8L);
      } else {
        int bytes = (width + 7) / 8;
        packed = false;
        repeated = (int) Bytes.partialWord(data, input.take(bytes), bytes);
        Malformed.unless(Words.bitWidth(repeated) <= width, "a page repeats an impossible value");
        leftInRun = length;
      }
    }
  }

  /// Some writers leave out the unused end of a page's last run.
  private void startPacked(long count) {
    int bytes = (int) Math.min((count * width + 7) / 8, input.remaining());
    packed = true;
    packedStart = input.take(bytes);
    packedIndex = 0;
    leftInRun =
        (int) Math.min(bytes * 8L >= count * width ? count : bytes * 8L / width, Integer.MAX_VALUE);
  }
}
