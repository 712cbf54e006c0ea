package dev.skep.formats.orc;

import dev.skep.storage.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.orc.CompressionCodec;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.IntegerReader;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.RunLengthIntegerReader;
import org.apache.orc.impl.RunLengthIntegerReaderV2;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.reader.ReaderEncryption;
import org.apache.orc.impl.reader.StripePlanner;
import org.jspecify.annotations.Nullable;

/// One stripe's streams, each fetched when a column first asks for it. It stands in for the
/// library's planner, which fetches all at once.
final class Stripe extends StripePlanner {
  private final InputFile file;
  private final InStream.StreamOptions compression;
  private final OrcProto.StripeFooter footer;
  private final Map<StreamName, Extent> streams = new HashMap<>();

  private record Extent(long offset, long length) {}

  Stripe(Tail tail, StripeInformation place, InputFile file, @Nullable CompressionCodec codec)
      throws IOException {
    super(tail.schema(), new ReaderEncryption(), null, tail.writerVersion(), true, 0);
    this.file = file;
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

  IntegerReader integers(int column, OrcProto.Stream.Kind kind, boolean signed) throws IOException {
    InStream bytes = new EndingStream(bytes(column, kind));
    return switch (getEncoding(column).getKind()) {
      case DIRECT, DICTIONARY -> new RunLengthIntegerReader(bytes, signed);
      case DIRECT_V2, DICTIONARY_V2 -> new RunLengthIntegerReaderV2(bytes, signed, false);
    };
  }

  private InStream fetch(Object name, Extent extent) {
    Objects.checkFromIndexSize(extent.offset(), extent.length(), file.status().length());
    byte[] stored = new byte[Math.toIntExact(extent.length())];
    file.read(extent.offset(), stored, 0, stored.length);
    return InStream.create(
        name, new BufferChunk(ByteBuffer.wrap(stored), 0), 0, stored.length, compression);
  }
}
