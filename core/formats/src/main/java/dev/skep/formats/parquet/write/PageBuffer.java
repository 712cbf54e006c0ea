package dev.skep.formats.parquet.write;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.formats.parquet.encoding.Compression;
import java.util.Arrays;
import org.apache.parquet.format.CompressionCodec;

/// Where a file's pages are put together and compressed, one after another.
final class PageBuffer {
  private final Compression compression;
  private final BytesBuilder plain = new BytesBuilder(0);
  private final BytesBuilder stored = new BytesBuilder(0);

  PageBuffer(Compression compression) {
    this.compression = compression;
  }

  CompressionCodec codec() {
    return compression.written();
  }

  /// Gives the place for the next page's content.
  BytesBuilder start() {
    plain.moveTo(0);
    return plain;
  }

  int plainLength() {
    return plain.position();
  }

  byte[] compress() {
    stored.moveTo(0);
    compression.compress(plain.reserve(0), plain.position(), stored);
    return Arrays.copyOf(stored.reserve(0), stored.position());
  }

  long retainedBytes() {
    return (long) plain.reserve(0).length + stored.reserve(0).length;
  }
}
