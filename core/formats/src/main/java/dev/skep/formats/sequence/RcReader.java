package dev.skep.formats.sequence;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.binary.Varints;
import dev.skep.formats.record.Origins;
import dev.skep.formats.sample.SampledFormat;
import dev.skep.storage.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads one split of an RCFile. Columns that the request lacks are skipped, and others are
/// uncompressed when first read.
final class RcReader implements SampledFormat.Reader, Origins {
  private final ReadRequest request;
  private final SyncedInput in;
  private final Header header;
  private final CellSyntax.Parser parser;

  /// The current group's columns that the request has, by position.
  private final Map<Integer, StoredColumn> columns = new HashMap<>();

  private int groupRows;
  private int runStart;
  private int runLength;

  private final class StoredColumn {
    private final ByteBuffer lengthRuns;
    private final ByteBuffer stored;
    private @Nullable BytesVector cells;

    StoredColumn(ByteBuffer lengthRuns, ByteBuffer stored) {
      this.lengthRuns = lengthRuns;
      this.stored = stored;
    }

    /// A negative length stands for repeats of the one before.
    BytesVector cells() throws IOException {
      if (cells == null) {
        byte[] data = SyncedInput.decompress(stored, header.codec()).array();
        int[] starts = new int[groupRows];
        int[] lengths = new int[groupRows];
        for (int row = 0, start = 0, length = 0; row < groupRows; ) {
          long next = Varints.read(lengthRuns);
          length = next < 0 ? length : Varints.count(next, data.length);
          for (long left = next < 0 ? ~next : 1; left > 0; left--) {
            starts[row] = start;
            lengths[row++] = Varints.count(length, data.length - start);
            start += length;
          }
        }
        cells = new BytesVector(groupRows, data, starts, lengths, null);
      }
      return cells;
    }
  }

  RcReader(CellSyntax syntax, Split split, ReadRequest request, FormatContext context) {
    this.request = request;
    in = new SyncedInput(split, context.files(), "RCFile");
    header = in.start(Header::isColumnar);
    parser = syntax.parser(request.schema(), this, context.badFields());
  }

  @Override
  public int next() {
    runStart += runLength;
    try {
      while (runStart == groupRows && in.nextRecord() != SyncedInput.END) {
        readGroup();
      }
    } catch (IOException | RuntimeException e) {
      throw in.damaged(e);
    }
    runLength = Math.min(Batch.MAX_ROWS, groupRows - runStart);
    return runLength;
  }

  @Override
  public Vector read(int column, int[] rows, int count) {
    int position = request.columns().get(column);
    if (position == ReadRequest.ROW_OFFSET) {
      return offsets(rows, count);
    }
    StoredColumn stored = columns.get(position);
    if (stored == null) {
      return ConstantVector.ofNull(request.schema().get(position).type(), count);
    }
    int[] inGroup = new int[count];
    Arrays.setAll(inGroup, i -> runStart + rows[i]);
    BytesVector cells;
    try {
      cells = stored.cells().select(inGroup, count);
    } catch (IOException | RuntimeException e) {
      throw in.damaged(e);
    }
    return parser.parse(position, cells);
  }

  @Override
  public Location file() {
    return in.location();
  }

  @Override
  public long offsetOf(int row) {
    return in.recordOffset();
  }

  @Override
  public double shareRead() {
    return in.shareRead((double) (runStart + runLength) / Math.max(1, groupRows));
  }

  @Override
  public void close() {
    in.close();
  }

  private void readGroup() throws IOException {
    in.skip(Integer.BYTES);
    ByteBuffer key = in.take(in.readInt(), header.codec());
    groupRows = Varints.readCount(key, RcWriter.MAX_GROUP_ROWS);
    runStart = 0;
    columns.clear();
    for (int position = 0; key.hasRemaining(); position++) {
      long storedBytes = Varints.read(key);
      // The length when uncompressed.
      Varints.read(key);
      int runBytes = Varints.readCount(key, key.remaining());
      if (request.columns().contains(position)) {
        columns.put(
            position, new StoredColumn(key.slice(key.position(), runBytes), in.take(storedBytes)));
      } else {
        in.skip(storedBytes);
      }
      key.position(key.position() + runBytes);
    }
  }
}
