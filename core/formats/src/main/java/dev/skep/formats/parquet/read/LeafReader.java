package dev.skep.formats.parquet.read;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.parquet.encoding.Malformed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/// Reads the levels and values of one leaf of a nested column, whole rows at a time.
final class LeafReader implements AutoCloseable {
  private static final int BLOCK = 1024;

  private final FileColumn.Leaf column;
  private final PageReader pages;

  /// Repetition levels that were decoded to see where a row ends.
  private final int[] ahead = new int[BLOCK];

  private int aheadStart;
  private int aheadEnd;
  private int leftInPage;

  private int[] repetitions = new int[BLOCK];
  private int[] definitions = new int[BLOCK];
  private int size;

  /// What some rows hold. The arrays are valid until the next read.
  ///
  /// @param values one for each definition level that is the leaf's own
  record Entries(int size, int[] repetitions, int[] definitions, Vector values) {}

  LeafReader(FileColumn.Leaf column, PageReader pages) {
    this.column = column;
    this.pages = pages;
  }

  Entries read(int rows) {
    List<Vector> parts = new ArrayList<>();
    advance(rows, (page, count) -> parts.add(page.read(count)));
    return new Entries(size, repetitions, definitions, Spreading.concatenate(column.type(), parts));
  }

  void skip(int rows) {
    advance(rows, (page, count) -> page.decoder().skip(count));
  }

  @Override
  public void close() {
    pages.close();
  }

  private void advance(int rows, BiConsumer<Page, Integer> takeValues) {
    size = 0;
    int begun = 0;
    while (lookAhead()) {
      Malformed.unless(
          size > 0 || ahead[aheadStart] == 0, "a column begins in the middle of a row");
      int end = aheadStart;
      for (; end < aheadEnd && (ahead[end] != 0 || begun < rows); end++) {
        begun += ahead[end] == 0 ? 1 : 0;
      }
      Page page = pages.open();
      int present = takeLevels(page, end - aheadStart);
      if (present > 0) {
        takeValues.accept(page, present);
      }
      if (end < aheadEnd) {
        break;
      }
    }
    Malformed.unless(begun == rows, "a column ends before its rows do");
  }

  private boolean lookAhead() {
    if (aheadStart < aheadEnd) {
      return true;
    }
    while (leftInPage == 0) {
      if (!pages.hasNext()) {
        return false;
      }
      leftInPage = pages.next();
    }
    aheadStart = 0;
    aheadEnd = Math.min(BLOCK, leftInPage);
    leftInPage -= aheadEnd;
    pages.open().repetitions().read(ahead, 0, aheadEnd);
    return true;
  }

  /// Gives how many of the entries have a value.
  private int takeLevels(Page page, int count) {
    if (count > repetitions.length - size) {
      repetitions = Arrays.copyOf(repetitions, Capacity.grow(size, (long) size + count));
      definitions = Arrays.copyOf(definitions, repetitions.length);
    }
    System.arraycopy(ahead, aheadStart, repetitions, size, count);
    page.definitions().read(definitions, size, count);
    int level = column.node().definition();
    int present = 0;
    int signs = 0;
    for (int i = size; i < size + count; i++) {
      present += definitions[i] == level ? 1 : 0;
      signs |= level - definitions[i];
    }
    Malformed.unless(signs >= 0, "a page has an impossible definition level");
    aheadStart += count;
    size += count;
    return present;
  }
}
