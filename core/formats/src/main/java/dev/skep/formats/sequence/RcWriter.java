package dev.skep.formats.sequence;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.binary.Varints;
import dev.skep.functions.text.ValuePrinter;
import dev.skep.storage.FileAccess;
import dev.skep.storage.Location;
import java.io.IOException;
import java.util.List;

/// Writes an RCFile, in groups of the size that Hive uses.
final class RcWriter extends SyncedWriter {
  /// Far more than any writer puts in a group.
  static final int MAX_GROUP_ROWS = 1 << 27;

  private static final int GROUP_BYTES = 4 << 20;

  private final List<Cells> columns;

  /// One column of the group.
  private static final class Cells {
    private final ValuePrinter printer;
    private final BytesBuilder data = new BytesBuilder(1);
    private final BytesBuilder lengthRuns = new BytesBuilder(1);
    private int lastLength = -1;
    private int repeats;

    Cells(ValuePrinter printer) {
      this.printer = printer;
    }

    void add(Vector vector, int row) {
      int start = data.position();
      printer.write(vector, row, data);
      if (data.position() - start == lastLength) {
        repeats++;
      } else {
        endRun();
        lastLength = data.position() - start;
        Varints.write(lastLength, lengthRuns);
      }
    }

    void endRun() {
      if (repeats > 0) {
        Varints.write(~repeats, lengthRuns);
      }
      repeats = 0;
      lastLength = -1;
    }
  }

  RcWriter(Location file, Header header, List<ValuePrinter> printers, FileAccess files) {
    super(file, header, GROUP_BYTES, files);
    columns = printers.stream().map(Cells::new).toList();
  }

  @Override
  long gather(Batch batch, int row) {
    long bytes = 0;
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).add(batch.column(i), row);
      bytes += columns.get(i).data.position();
    }
    return bytes;
  }

  @Override
  void writeBlock(int rows, BytesBuilder out) throws IOException {
    BytesBuilder key = new BytesBuilder(1);
    BytesBuilder values = new BytesBuilder(1);
    Varints.write(rows, key);
    for (Cells column : columns) {
      column.endRun();
      int plainBytes = column.data.position();
      byte[] stored = compress(column.data);
      values.write(stored, 0, stored.length);
      Varints.write(stored.length, key);
      Varints.write(plainBytes, key);
      Varints.writeCounted(column.lengthRuns.reserve(0), 0, column.lengthRuns.position(), key);
      column.lengthRuns.moveTo(0);
    }
    Varints.writeFixed((long) key.position() + values.position(), Integer.BYTES, out);
    Varints.writeFixed(key.position(), Integer.BYTES, out);
    byte[] storedKey = compress(key);
    Varints.writeFixed(storedKey.length, Integer.BYTES, out);
    out.write(storedKey, 0, storedKey.length);
    out.write(values.reserve(0), 0, values.position());
  }
}
