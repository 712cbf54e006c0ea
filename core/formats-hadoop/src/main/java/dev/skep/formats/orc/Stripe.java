package dev.skep.formats.orc;

import dev.skep.formats.BufferPool;
import dev.skep.storage.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.orc.CompressionCodec;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.reader.ReaderEncryption;
import org.apache.orc.impl.reader.StripePlanner;
import org.jspecify.annotations.Nullable;

/// One stripe's streams, each fetched when a column first asks for it. It stands in for the
/// library's planner, which fetches all at once.
final class Stripe extends StripePlanner {
  private final InputFile file;
  private final BufferPool buffers;
  private final List<byte[]> fetched = new ArrayList<>();
  private final InStream.StreamOptions compression;
  private final OrcProto.StripeFooter footer;
  private final Map<StreamName, Extent> streams = new HashMap<>();

  private record Extent(long offset, long length) {}

  Stripe(
      Tail tail,
      StripeInformation place,
      InputFile file,
      @Nullable CompressionCodec codec,
      BufferPool buffers)
      throws IOException {
    super(tail.schema(), new ReaderEncryption(), null, tail.writerVersion(), true, 0);
    this.file = file;
    this.buffers = buffers;
    compression =
        InStream.options()
            .withCodec(codec)
            .withBufferSize(ReaderImpl.getCompressionBlockSize(tail.stored().getPostscript()));
    long footerStart = place.getOffset() + place.getIndexLength() + place.getDataLength();
    footer =
        OrcProto.StripeFooter.parseFrom(
            InStream.createCodedInputStream(
                fetch("footer", new Extent(footerStart, place.getFooterLength()))));
    long offset = place.getOffset();
    for (OrcProto.Stream stream : footer.getStreamsList()) {
      Objects.checkFromIndexSize(offset, stream.getLength(), footerStart);
      if (stream.hasKind()) {
        streams.put(
            new StreamName(stream.getColumn(), stream.getKind()),
            new Extent(offset, stream.getLength()));
      }
      offset += stream.getLength();
    }
  }

  @Override
  public String getWriterTimezone() {
    return footer.getWriterTimezone();
  }

  @Override
  public OrcProto.ColumnEncoding getEncoding(int column) {
    return footer.getColumns(column);
  }

  @Override
  public @Nullable InStream getStream(StreamName name) {
    Extent extent = streams.get(name);
    return extent == null ? null : new EndingStream(fetch(name, extent));
  }

  boolean has(int column, OrcProto.Stream.Kind kind) {
    return streams.containsKey(new StreamName(column, kind));
  }

  /// A writer may leave out a stream that has no bytes.
  InStream bytes(int column, OrcProto.Stream.Kind kind) {
    StreamName name = new StreamName(column, kind);
    return fetch(name, streams.getOrDefault(name, new Extent(0, 0)));
  }

  /// Hands back the streams' arrays, which no column may read any more.
  void release() {
    fetched.forEach(buffers::give);
    fetched.clear();
  }

  private InStream fetch(Object name, Extent extent) {
    Objects.checkFromIndexSize(extent.offset(), extent.length(), file.status().length());
    int length = Math.toIntExact(extent.length());
    byte[] stored = buffers.take(length);
    fetched.add(stored);
    file.read(extent.offset(), stored, 0, length);
    return InStream.create(
        name, new BufferChunk(ByteBuffer.wrap(stored, 0, length), 0), 0, length, compression);
  }
}
