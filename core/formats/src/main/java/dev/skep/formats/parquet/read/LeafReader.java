package dev.skep.formats.parquet.read;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.parquet.encoding.Malformed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;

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
  private int rowsLeft;

  /// What some rows hold. The arrays are valid until the next read.
  ///
  /// @param values one for each definition level that is the leaf's own
  record Entries(int size, int[] repetitions, int[] definitions, Vector values) {
    /// Whether nothing on the way to the leaf is NULL or empty.
    boolean isFull() {
      return values.size() == size;
    }
  }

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

  /// Values are taken once from each page, since joining pieces copies them.
  private void advance(int rows, ObjIntConsumer<Page> takeValues) {
    size = 0;
    rowsLeft = rows;
    int present = 0;
    boolean goesOn = true;
    while (goesOn && lookAhead()) {
      Malformed.unless(
          size > 0 || ahead[aheadStart] == 0, "a column begins in the middle of a row");
      Page page = pages.open();
      present += takeLevels(page, entriesOfWantedRows());
      goesOn = aheadStart == aheadEnd;
      if (present > 0 && (!goesOn || leftInPage == 0)) {
        takeValues.accept(page, present);
        present = 0;
      }
    }
    Malformed.unless(rowsLeft == 0, "a column ends before its rows do");
  }

  /// How many of the entries ahead come before the first row that is not wanted.
  private int entriesOfWantedRows() {
    int begun = 0;
    for (int i = aheadStart; i < aheadEnd; i++) {
      begun += (ahead[i] - 1) >>> (Integer.SIZE - 1);
    }
    int end = aheadEnd;
    while (begun > rowsLeft) {
      begun -= ahead[--end] == 0 ? 1 : 0;
    }
    rowsLeft -= begun;
    return end - aheadStart;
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
    int level = column.node().definition();
    int present = count;
    if (page.definitions().skipIfAll(level, count)) {
      Arrays.fill(definitions, size, size + count, level);
    } else {
      page.definitions().read(definitions, size, count);
      int signs = 0;
      for (int i = size; i < size + count; i++) {
        present -= (definitions[i] - level) >>> (Integer.SIZE - 1);
        signs |= level - definitions[i];
      }
      Malformed.unless(signs >= 0, "a page has an impossible definition level");
    }
    aheadStart += count;
    size += count;
    return present;
  }
}
