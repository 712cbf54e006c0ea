package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/// What `translate` does to each character.
final class Translation {
  private static final int DELETED = -1;

  private final int[] ascii = IntStream.range(0, 0x80).toArray();
  private final Map<Integer, Integer> others = new HashMap<>();

  /// Where `from` repeats a character, the first one counts.
  Translation(Bytes from, Bytes to) {
    int[] sources = from.toString().codePoints().toArray();
    int[] targets = to.toString().codePoints().toArray();
    for (int i = sources.length - 1; i >= 0; i--) {
      int target = i < targets.length ? targets[i] : DELETED;
      if (sources[i] < ascii.length) {
        ascii[sources[i]] = target;
      } else {
        others.put(sources[i], target);
      }
    }
  }

  void apply(Bytes text, BytesBuilder out) {
    byte[] data = text.data();
    int end = text.end();
    for (int position = text.start(); position < end; ) {
      int target;
      if (data[position] >= 0) {
        target = ascii[data[position++]];
      } else {
        int next = Utf8.next(data, position, end);
        int codePoint = Utf8.decode(data, position, next);
        target = others.getOrDefault(codePoint, codePoint);
        position = next;
      }
      if (target != DELETED) {
        Utf8.write(target, out);
      }
    }
    out.endValue();
  }
}
