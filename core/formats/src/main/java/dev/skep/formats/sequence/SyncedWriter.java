package dev.skep.formats.sequence;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FileFailures;
import dev.skep.formats.binary.Varints;
import dev.skep.formats.text.StreamCodec;
import dev.skep.storage.FileAccess;
import dev.skep.storage.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/// Writes a SequenceFile or RCFile: rows gather in memory and go out in blocks, each after a
/// marker.
abstract class SyncedWriter implements BatchWriter {
  private final Location location;
  private final StreamCodec codec;
  private final OutputStream out;
  private final int blockBytes;
  private final byte[] marker = new byte[SyncedInput.MARKER_BYTES];
  private final BytesBuilder pending = new BytesBuilder(1);
  private int rows;
  private boolean closed;

  SyncedWriter(Location location, Header header, int blockBytes, FileAccess files) {
    this.location = location;
    this.codec = header.codec();
    this.blockBytes = blockBytes;
    ThreadLocalRandom.current().nextBytes(marker);
    header.write(pending);
    pending.write(marker, 0, marker.length);
    out = files.create(location);
  }

  /// Takes in a row, and gives the bytes that are gathered with it.
  abstract long gather(Batch batch, int row);

  /// Writes out and forgets the rows that are gathered.
  abstract void writeBlock(int rows, BytesBuilder out) throws IOException;

  @Override
  public final void write(Batch batch) {
    for (int row = 0; row < batch.size(); row++) {
      // Counting the rows bounds a block of NULLs too.
      if (gather(batch, row) + ++rows >= blockBytes) {
        flush();
      }
    }
  }

  @Override
  public final long retainedBytes() {
    return 2L * pending.reserve(0).length + (rows == 0 ? 0 : blockBytes);
  }

  @Override
  public final void finish() {
    flush();
    close();
  }

  @Override
  public final void close() {
    if (!closed) {
      closed = true;
      try {
        out.close();
      } catch (IOException e) {
        throw FileFailures.cannotWrite(location, e);
      }
    }
  }

  /// Empties `plain` and gives its bytes as they are to be stored.
  final byte[] compress(BytesBuilder plain) throws IOException {
    byte[] stored = codec.compress(Arrays.copyOf(plain.reserve(0), plain.position()));
    plain.moveTo(0);
    return stored;
  }

  private void flush() {
    try {
      if (rows > 0) {
        Varints.writeFixed(SyncedInput.ESCAPE, Integer.BYTES, pending);
        pending.write(marker, 0, marker.length);
        writeBlock(rows, pending);
      }
      out.write(pending.reserve(0), 0, pending.position());
    } catch (IOException e) {
      throw FileFailures.cannotWrite(location, e);
    }
    pending.moveTo(0);
    rows = 0;
  }
}
