package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.BytesBuilder;
import java.util.Arrays;

/// Writes what [HybridDecoder] reads.
public final class HybridEncoder {
  /// Shorter repeats would only cut packed runs into pieces that are slower to read.
  private static final int SHORTEST_REPEAT = 32;

  private HybridEncoder() {}

  public static void write(int[] values, int count, int width, BytesBuilder out) {
    int unwritten = 0;
    int next = 0;
    while (next < count) {
      int end = next + 1;
      while (end < count && values[end] == values[next]) {
        end++;
      }
      if (end - next >= SHORTEST_REPEAT || (end == count && next == unwritten)) {
        writePacked(values, unwritten, next, width, out);
        writeRepeated(values[next], end - next, width, out);
        unwritten = end;
        next = end;
      } else {
        next += 8;
      }
    }
    writePacked(values, unwritten, count, width, out);
  }

  public static void writeRepeated(int value, int count, int width, BytesBuilder out) {
    writeVarint(count * 2L, out);
    for (int bit = 0; bit < width; bit += Byte.SIZE) {
      out.write(value >>> bit);
    }
  }

  /// Packs values with no header, filling the last group of eight with zeros.
  public static void pack(int[] values, int from, int to, int width, BytesBuilder out) {
    int length = Math.ceilDiv(to - from, 8) * width;
    byte[] data = out.reserve((long) length + Long.BYTES);
    int end = out.position() + length;
    int position = out.position();
    long pending = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      pending |= (long) values[i] << bits;
      bits += width;
      Words.putLong(data, position, pending);
      position += bits >>> 3;
      pending >>>= bits & ~7;
      bits &= 7;
    }
    Arrays.fill(data, Math.min(end, position + (bits > 0 ? 1 : 0)), end, (byte) 0);
    out.moveTo(end);
  }

  private static void writePacked(int[] values, int from, int to, int width, BytesBuilder out) {
    if (to > from) {
      writeVarint(Math.ceilDiv(to - from, 8) * 2L + 1, out);
      pack(values, from, to, width, out);
    }
  }

  private static void writeVarint(long value, BytesBuilder out) {
    long rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }
}
