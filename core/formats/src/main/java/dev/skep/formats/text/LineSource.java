package dev.skep.formats.text;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.BytesVector;
import dev.skep.formats.Split;
import dev.skep.formats.record.Container;
import dev.skep.storage.FileAccess;
import dev.skep.storage.Location;
import java.util.Arrays;
import java.util.function.Supplier;

/// The lines of a split, with their places in the file.
final class LineSource implements Container.Source {
  private final LineFiles format;
  private final Split split;
  private final FileAccess files;
  private final Lines lines;

  LineSource(LineFiles format, Delimiters delimiters, Split split, FileAccess files) {
    this.format = format;
    this.split = split;
    this.files = files;
    lines = new Lines(format, delimiters, split, files);
  }

  Lines lines() {
    return lines;
  }

  @Override
  public BytesVector next() {
    int count = lines.next();
    int[] starts = Arrays.copyOf(lines.starts(), count);
    int[] lengths = new int[count];
    Arrays.setAll(lengths, row -> lines.ends()[row] - starts[row]);
    lines.block().share();
    return new BytesVector(count, lines.block().data(), starts, lengths, null);
  }

  @Override
  public Location file() {
    return split.file().location();
  }

  @Override
  public long offsetOf(int row) {
    return lines.offsetOf(row);
  }

  @Override
  public Supplier<String> placeOf(int row) {
    long number = lines.numberOf(row);
    long offset = offsetOf(row);
    return () -> split.start() == 0 ? "line " + number : findLine(offset);
  }

  @Override
  public double shareRead() {
    return lines.shareRead(split.file().length());
  }

  @Override
  public void close() {
    lines.close();
  }

  /// A split that does not begin the file must count the lines before it.
  private String findLine(long offset) {
    try (Lines before =
        new Lines(format, Delimiters.USUAL, new Split(split.file(), 0, offset), files)) {
      while (before.next() > 0) {
        // Only the count matters.
      }
      return "line " + before.numberOf(0);
    } catch (SkepException _) {
      // The statement may itself have replaced the file.
      return "byte " + offset;
    }
  }
}
