package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Kernel;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// `upper` and `lower`. ASCII is converted eight bytes at a time, and in one pass for a whole batch
/// whose values lie together.
final class LetterCase implements Kernel {
  private final boolean toUpper;

  /// Added to a byte, these set its high bit if it is at least the first letter to change, and if
  /// it is past the last.
  private final long reachesFirst;

  private final long passesLast;
  private final Kernel byRow;

  LetterCase(boolean toUpper) {
    this.toUpper = toUpper;
    reachesFirst = (0x80 - (toUpper ? 'a' : 'A')) * Utf8.LOW_BITS;
    passesLast = (0x7F - (toUpper ? 'z' : 'Z')) * Utf8.LOW_BITS;
    byRow = Kernel.loop(BytesToBytes.class, this::convert);
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    if (arguments[0] instanceof BytesVector text) {
      Span span = Span.of(text);
      if (span.isDense(size)) {
        BytesVector converted = convertTogether(text, span);
        if (converted != null) {
          return converted;
        }
      }
    }
    return byRow.apply(arguments, size);
  }

  /// Null if some value is not ASCII.
  private @Nullable BytesVector convertTogether(BytesVector text, Span span) {
    byte[] converted = new byte[span.end() - span.start() + Long.BYTES];
    boolean isAscii = convertAscii(text.data(), span.start(), span.end(), converted, 0);
    int[] starts = new int[text.size()];
    Bytes value = new Bytes();
    for (int row = 0; row < starts.length; row++) {
      // What is not ASCII may lie between the values, as the lengths in a Parquet page do.
      if (!isAscii && !Utf8.isAscii(text.getBytes(row, value))) {
        return null;
      }
      starts[row] = text.lengths()[row] == 0 ? 0 : text.starts()[row] - span.start();
    }
    return new BytesVector(text.size(), converted, starts, text.lengths(), text.nulls());
  }

  private void convert(Bytes text, BytesBuilder out) {
    byte[] target = out.reserve((long) text.length() + Long.BYTES);
    if (convertAscii(text.data(), text.start(), text.end(), target, out.position())) {
      out.moveTo(out.position() + text.length());
      out.endValue();
    } else {
      String value = text.toString();
      out.append(toUpper ? value.toUpperCase(Locale.ROOT) : value.toLowerCase(Locale.ROOT));
    }
  }

  /// Converts the ASCII bytes, writing up to eight more, and tells whether there were no others.
  private boolean convertAscii(byte[] data, int start, int end, byte[] target, int targetStart) {
    int shift = targetStart - start;
    long seen = 0;
    int position = start;
    for (; position <= end - Long.BYTES; position += Long.BYTES) {
      long word = Bytes.word(data, position);
      seen |= word;
      Bytes.setWord(target, position + shift, flip(word));
    }
    long rest = Bytes.partialWord(data, position, end - position);
    Bytes.setWord(target, position + shift, flip(rest));
    return ((seen | rest) & Utf8.HIGH_BITS) == 0;
  }

  private long flip(long word) {
    long ascii = word & ~Utf8.HIGH_BITS;
    return word ^ (((ascii + reachesFirst) & ~(ascii + passesLast) & Utf8.HIGH_BITS) >>> 2);
  }
}
