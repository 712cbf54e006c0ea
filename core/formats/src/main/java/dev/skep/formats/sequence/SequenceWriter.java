package dev.skep.formats.sequence;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.formats.binary.Varints;
import dev.skep.formats.record.RowPrinter;
import dev.skep.storage.FileAccess;
import dev.skep.storage.Location;
import java.io.IOException;
import java.util.List;

/// Writes rows as the values of a SequenceFile.
final class SequenceWriter extends SyncedWriter {
  private static final int BLOCK_BYTES = 256 << 10;

  /// An empty `BytesWritable` is its length.
  private static final int KEY_BYTES = Integer.BYTES;

  private final Header header;
  private final RowPrinter printer;
  private final BytesBuilder row = new BytesBuilder(1);
  private final BytesBuilder keyLengths = new BytesBuilder(1);
  private final BytesBuilder keys = new BytesBuilder(1);
  private final BytesBuilder valueLengths = new BytesBuilder(1);

  /// Without blocks, whole records.
  private final BytesBuilder values = new BytesBuilder(1);

  SequenceWriter(Location file, Header header, RowPrinter printer, FileAccess files) {
    super(file, header, BLOCK_BYTES, files);
    this.header = header;
    this.printer = printer;
  }

  @Override
  long gather(Batch batch, int index) {
    row.moveTo(0);
    printer.write(batch, index, row);
    int length = row.position();
    // The value's own length is put after it, to learn its size.
    if (header.valueClass().equals(Header.TEXT)) {
      Varints.write(length, row);
    } else {
      Varints.writeFixed(length, Integer.BYTES, row);
    }
    if (header.inBlocks()) {
      Varints.write(KEY_BYTES, keyLengths);
      Varints.writeFixed(0, KEY_BYTES, keys);
      Varints.write(row.position(), valueLengths);
    } else {
      Varints.writeFixed((long) KEY_BYTES + row.position(), Integer.BYTES, values);
      Varints.writeFixed(KEY_BYTES, Integer.BYTES, values);
      Varints.writeFixed(0, KEY_BYTES, values);
    }
    values.write(row.reserve(0), length, row.position() - length);
    values.write(row.reserve(0), 0, length);
    return values.position();
  }

  @Override
  void writeBlock(int rows, BytesBuilder out) throws IOException {
    if (!header.inBlocks()) {
      out.write(values.reserve(0), 0, values.position());
      values.moveTo(0);
      return;
    }
    Varints.write(rows, out);
    for (BytesBuilder part : List.of(keyLengths, keys, valueLengths, values)) {
      byte[] stored = compress(part);
      Varints.writeCounted(stored, 0, stored.length, out);
    }
  }
}
