package dev.skep.formats.text;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Bytes;
import dev.skep.formats.Split;
import dev.skep.storage.FileAccess;
import dev.skep.storage.Location;

/// The lines that a split owns, a run at a time, without the file's header and footer. LF, CRLF and
/// a lone CR all end a line.
final class Lines implements AutoCloseable {
  /// Each worker may hold a line twice over while it grows, so a small heap allows less.
  private static final long MAX_LINE_BYTES =
      Math.min(256 << 20, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 16));

  /// Small enough to stay in the processor's cache while its columns are parsed.
  private static final int BLOCK_BYTES = 250 << 10;

  /// How far to read past the split at first, for the end of its last line.
  private static final int OVERHANG_BYTES = 2 << 10;

  private static final long BYTE_ORDER_MARK = 0xBFBBEF;
  private static final int MARK_BYTES = 3;

  private final Location location;
  private final TextInput input;
  private final Block block;
  private final int footerLines;
  private final long splitEnd;
  private final int[] starts;
  private final int[] ends;

  /// Where the block begins in the text.
  private long blockOffset;

  private int position;
  private int linesToSkip;
  private long linesPassed;
  private int runLength;
  private boolean exhausted;

  Lines(LineFiles format, Delimiters delimiters, Split split, FileAccess files) {
    location = split.file().location();
    footerLines = format.footerLines();
    splitEnd = format.isSplittable(split.file()) ? split.start() + split.length() : Long.MAX_VALUE;
    // The line that holds the byte before the split is an earlier split's.
    blockOffset = Math.max(0, split.start() - 1);
    linesToSkip = split.start() == 0 ? format.headerLines() : 1;
    starts = new int[Math.clamp(splitEnd - split.start(), 1, Batch.MAX_ROWS) + footerLines];
    ends = new int[starts.length];
    block = new Block(delimiters);
    input = new TextInput(split.file(), blockOffset, format.charset(), files);
  }

  /// Moves to the next run and gives its length, or 0 at the end.
  int next() {
    linesPassed += runLength;
    runLength = 0;
    while (blockOffset + position < splitEnd) {
      boolean skipping = linesToSkip > 0;
      int found = findLines(skipping ? Math.min(linesToSkip, starts.length) : starts.length);
      if (skipping && found > 0) {
        linesToSkip -= found;
        linesPassed += found;
      } else if (found > footerLines) {
        runLength = found - footerLines;
        position = footerLines == 0 ? position : starts[runLength];
        break;
      } else if (exhausted) {
        break;
      } else {
        refill(found == 0 ? position : starts[0]);
      }
    }
    return runLength;
  }

  Block block() {
    return block;
  }

  /// Where each line of the run begins in the block.
  int[] starts() {
    return starts;
  }

  int[] ends() {
    return ends;
  }

  long offsetOf(int row) {
    return blockOffset + starts[row];
  }

  /// Counts from 1, if the split begins the file.
  long numberOf(int row) {
    return linesPassed + row + 1;
  }

  /// The share of the file that has been given out, by an estimate if it is compressed.
  double shareRead(long fileLength) {
    double ofRead = (double) (blockOffset + position) / Math.max(1, blockOffset + block.length());
    return ofRead * (double) input.storedBytesRead() / (double) fileLength;
  }

  @Override
  public void close() {
    input.close();
  }

  private int findLines(int most) {
    byte[] data = block.data();
    int length = block.length();
    int owned = (int) Math.min(length, splitEnd - blockOffset);
    int start = position;
    int found = 0;
    while (found < most && start < owned) {
      int end = block.nextLineEnd(start);
      if (end >= length - 1 && !exhausted) {
        // The line may go on, or its CR may have an LF after it.
        break;
      }
      starts[found] = start;
      ends[found++] = end;
      start = end + (data[end] == '\r' && end + 1 < length && data[end + 1] == '\n' ? 2 : 1);
    }
    position = start;
    return found;
  }

  private void refill(int from) {
    int kept = block.length() - from;
    if (kept >= MAX_LINE_BYTES) {
      throw new SkepException(
          ErrorCode.LIMIT_EXCEEDED,
          "The file %s has a line of more than %d MB; check that it is a text file"
              .formatted(location, MAX_LINE_BYTES >> 20));
    }
    boolean atFileStart = blockOffset == 0 && block.length() == 0;
    blockOffset += from;
    int toSplitEnd = Math.clamp(splitEnd - blockOffset - kept, 0, BLOCK_BYTES) + OVERHANG_BYTES;
    int wanted = Math.max(kept, Math.min(BLOCK_BYTES - kept, toSplitEnd));
    byte[] data = block.keepFrom(from, wanted);
    int read = input.read(data, kept, wanted);
    exhausted = read < wanted;
    block.extend(read);
    boolean hasMark = atFileStart && Bytes.partialWord(data, 0, MARK_BYTES) == BYTE_ORDER_MARK;
    position = hasMark ? MARK_BYTES : 0;
  }
}
