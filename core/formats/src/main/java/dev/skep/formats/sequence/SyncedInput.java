package dev.skep.formats.sequence;

import dev.skep.columns.error.SkepException;
import dev.skep.formats.FileFailures;
import dev.skep.formats.Split;
import dev.skep.formats.binary.Varints;
import dev.skep.formats.text.StreamCodec;
import dev.skep.storage.FileAccess;
import dev.skep.storage.InputFile;
import dev.skep.storage.Location;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.Predicate;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

/// Reads one split of a SequenceFile or RCFile. A marker, which the header gives, recurs between
/// records; a split owns the records that follow the markers which begin inside it.
final class SyncedInput implements AutoCloseable {
  static final int MARKER_BYTES = 16;

  /// Comes before a marker, in place of a record's length.
  static final int ESCAPE = -1;

  /// What [#nextRecord] gives at the end of the split.
  static final int END = -2;

  private final InputFile file;
  private final Split split;
  private final String kind;
  private InputStream stream = InputStream.nullInputStream();
  private long position;
  private long recordOffset;
  private ByteBuffer marker = ByteBuffer.allocate(0);
  private boolean ended;

  /// @param kind the format's name, for messages
  SyncedInput(Split split, FileAccess files, String kind) {
    this.split = split;
    this.kind = kind;
    file = files.open(split.file());
  }

  /// Reads the header and moves to the split's first record. Closes the file if that fails.
  Header start(Predicate<Header> isExpected) {
    try {
      seek(0);
      Header header = Header.read(this);
      if (!isExpected.test(header)) {
        throw new IOException("its records are of another kind");
      }
      marker = take(MARKER_BYTES);
      if (split.start() > 0) {
        seek(findMarker(Math.max(split.start(), position)));
      }
      return header;
    } catch (IOException | RuntimeException e) {
      close();
      throw damaged(e);
    }
  }

  /// Moves past any marker and gives the length that the next record begins with, or [#END].
  int nextRecord() throws IOException {
    while (nextIsOwned()) {
      int length = readInt();
      if (length != ESCAPE) {
        return Varints.count(length, Integer.MAX_VALUE);
      }
      passMarker();
    }
    return END;
  }

  /// For a file with a marker before every block: gives whether the split has another.
  boolean nextBlock() throws IOException {
    if (nextIsOwned()) {
      readInt();
      passMarker();
    }
    return !ended;
  }

  long recordOffset() {
    return recordOffset;
  }

  /// The share of the file before the current record, and `part` of that record.
  double shareRead(double part) {
    return ((double) recordOffset + part * (double) (position - recordOffset))
        / (double) split.file().length();
  }

  Location location() {
    return split.file().location();
  }

  int readInt() throws IOException {
    return take(Integer.BYTES).getInt();
  }

  long readVarint() throws IOException {
    byte first = take(1).get();
    return Varints.read(first, take(Varints.following(first)));
  }

  /// The next bytes, in an array of their own.
  ByteBuffer take(long length) throws IOException {
    byte[] bytes = new byte[advance(length)];
    stream.readNBytes(bytes, 0, bytes.length);
    return ByteBuffer.wrap(bytes);
  }

  /// The next bytes, uncompressed.
  ByteBuffer take(long length, StreamCodec codec) throws IOException {
    return decompress(take(length), codec);
  }

  void skip(long length) throws IOException {
    stream.skipNBytes(advance(length));
  }

  @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole array.
  static ByteBuffer decompress(ByteBuffer stored, StreamCodec codec) throws IOException {
    return codec == StreamCodec.NONE || !stored.hasRemaining()
        ? stored
        : ByteBuffer.wrap(codec.decompress(stored.array()));
  }

  SkepException damaged(Exception cause) {
    return FileFailures.damaged(location(), kind, cause);
  }

  @Override
  public void close() {
    file.close();
  }

  private boolean nextIsOwned() {
    ended |= position == split.file().length();
    recordOffset = ended ? recordOffset : position;
    return !ended;
  }

  private void passMarker() throws IOException {
    if (!take(MARKER_BYTES).equals(marker)) {
      throw new IOException("a marker between its records is wrong");
    }
    ended = recordOffset >= split.start() + split.length();
  }

  private int advance(long length) throws IOException {
    if (length > split.file().length() - position) {
      throw new EOFException();
    }
    position += Varints.count(length, StreamCodec.MAX_BLOCK_BYTES);
    return (int) length;
  }

  private void seek(long target) throws IOException {
    stream =
        UnsynchronizedBufferedInputStream.builder()
            .setInputStream(file.stream(target))
            .setBufferSize(1 << 16)
            .get();
    position = target;
  }

  /// Where the first marker from `from` on begins, or else the end of the file.
  private long findMarker(long from) throws IOException {
    seek(from);
    long wantedHigh = marker.getLong(0);
    long wantedLow = marker.getLong(Long.BYTES);
    long high = 0;
    long low = 0;
    long start = from - MARKER_BYTES - Integer.BYTES;
    for (int next = stream.read();
        next >= 0 && start < split.start() + split.length();
        next = stream.read()) {
      high = (high << Byte.SIZE) | (low >>> (Long.SIZE - Byte.SIZE));
      low = (low << Byte.SIZE) | next;
      if (++start >= from && low == wantedLow && high == wantedHigh) {
        return start;
      }
    }
    return split.file().length();
  }
}
