package dev.skep.formats.sequence;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.formats.Split;
import dev.skep.formats.binary.Varints;
import dev.skep.formats.record.Container;
import dev.skep.storage.FileAccess;
import dev.skep.storage.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/// The values in one split of a SequenceFile.
final class SequenceSource implements Container.Source {
  private static final int RUN_BYTES = 1 << 20;

  private final SyncedInput in;
  private final Header header;
  private final boolean isText;
  private final long[] offsets = new long[Batch.MAX_ROWS];

  // Of the current block, if the file has blocks.
  private ByteBuffer block = ByteBuffer.allocate(0);
  private long valuesLeft;

  SequenceSource(Split split, FileAccess files) {
    in = new SyncedInput(split, files, "SequenceFile");
    header = in.start(found -> List.of(Header.TEXT, Header.BYTES).contains(found.valueClass()));
    isText = header.valueClass().equals(Header.TEXT);
  }

  @Override
  public BytesVector next() {
    BytesBuilder values = new BytesBuilder(Batch.MAX_ROWS);
    try {
      while (values.size() < Batch.MAX_ROWS
          && values.position() < RUN_BYTES
          && (header.inBlocks() ? nextInBlock() : nextRecord())) {
        offsets[values.size()] = in.recordOffset();
        int length =
            Varints.count(isText ? Varints.read(block) : block.getInt(), block.remaining());
        values.append(block.array(), block.position(), length);
        block.position(block.position() + length);
      }
    } catch (IOException | RuntimeException e) {
      throw in.damaged(e);
    }
    return values.build();
  }

  @Override
  public Location file() {
    return in.location();
  }

  @Override
  public long offsetOf(int row) {
    return offsets[row];
  }

  @Override
  public double shareRead() {
    return in.shareRead((double) block.position() / Math.max(1, block.limit()));
  }

  @Override
  public void close() {
    in.close();
  }

  private boolean nextRecord() throws IOException {
    int length = in.nextRecord();
    if (length == SyncedInput.END) {
      return false;
    }
    int keyLength = in.readInt();
    in.skip(keyLength);
    block = in.take(length - keyLength, header.codec());
    return true;
  }

  private boolean nextInBlock() throws IOException {
    while (valuesLeft <= 0) {
      if (!in.nextBlock()) {
        return false;
      }
      valuesLeft = in.readVarint();
      // The lengths of the keys, the keys, and the lengths of the values, which each value repeats.
      for (int i = 0; i < 3; i++) {
        in.skip(in.readVarint());
      }
      block = in.take(in.readVarint(), header.codec());
    }
    valuesLeft--;
    return true;
  }
}
