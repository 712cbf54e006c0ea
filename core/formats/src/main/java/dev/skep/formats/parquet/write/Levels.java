package dev.skep.formats.parquet.write;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.formats.parquet.encoding.HybridEncoder;
import dev.skep.formats.parquet.encoding.Words;
import java.util.Arrays;

/// A page's repetition or definition levels. Most are all at their highest, and are only counted.
final class Levels {
  private final int highest;
  private final IntList listed = new IntList();

  /// How many levels at their highest follow those listed.
  private int counted;

  Levels(int highest) {
    this.highest = highest;
  }

  int size() {
    return listed.size() + counted;
  }

  void addHighest(int count) {
    counted += count;
  }

  void addAll(int[] levels) {
    if (highest == 0) {
      addHighest(levels.length);
    } else {
      listCounted();
      listed.addAll(levels);
    }
  }

  /// Moves the levels into a page.
  void drainTo(BytesBuilder page) {
    if (highest > 0) {
      int start = page.position();
      page.write(new byte[Integer.BYTES], 0, Integer.BYTES);
      if (listed.size() == 0) {
        HybridEncoder.writeRepeated(highest, counted, Words.bitWidth(highest), page);
      } else {
        listCounted();
        HybridEncoder.write(listed.values(), listed.size(), Words.bitWidth(highest), page);
      }
      Words.putInt(page.reserve(0), start, page.position() - start - Integer.BYTES);
    }
    listed.clear();
    counted = 0;
  }

  long retainedBytes() {
    return listed.retainedBytes();
  }

  private void listCounted() {
    int first = listed.extend(counted);
    Arrays.fill(listed.values(), first, listed.size(), highest);
    counted = 0;
  }
}
