package dev.skep.formats.parquet.encoding;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.BytesBuilder;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/// The codecs that a table may ask for. Pages in any of them can be read.
public enum Compression {
  UNCOMPRESSED,
  SNAPPY,
  GZIP,
  ZSTD,
  LZ4_RAW,
  LZ4,
  LZO,
  BROTLI;

  public static Compression named(String name) {
    String wanted = name.strip().toUpperCase(Locale.ROOT);
    if (wanted.equals("NONE")) {
      return UNCOMPRESSED;
    }
    return Arrays.stream(values())
        .filter(compression -> compression.name().equals(wanted))
        .findFirst()
        .orElseThrow(
            () ->
                new SkepException(
                    ErrorCode.INVALID_SETTING,
                    "parquet.compression is '%s'; use snappy, zstd, gzip, lz4_raw or uncompressed"
                        .formatted(name)));
  }

  /// The codec that written pages are marked with. Readers disagree on the framing of plain LZ4, so
  /// its successor stands in for it.
  public CompressionCodec written() {
    return switch (this) {
      case UNCOMPRESSED -> CompressionCodec.UNCOMPRESSED;
      case SNAPPY -> CompressionCodec.SNAPPY;
      case GZIP -> CompressionCodec.GZIP;
      case ZSTD -> CompressionCodec.ZSTD;
      case LZ4_RAW, LZ4 -> CompressionCodec.LZ4_RAW;
      case LZO, BROTLI -> throw SkepException.notSupported("Writing Parquet with " + this);
    };
  }

  public void compress(byte[] page, int length, BytesBuilder out) {
    switch (this) {
      case UNCOMPRESSED -> out.write(page, 0, length);
      case SNAPPY -> compress(SnappyCompressor.create(), page, length, out);
      case GZIP -> gzip(page, length, out);
      case ZSTD -> compress(ZstdCompressor.create(), page, length, out);
      case LZ4_RAW, LZ4 -> compress(Lz4Compressor.create(), page, length, out);
      case LZO, BROTLI -> throw SkepException.notSupported("Writing Parquet with " + this);
    }
  }

  private static void compress(Compressor compressor, byte[] page, int length, BytesBuilder out) {
    int room = compressor.maxCompressedLength(length);
    int start = out.position();
    out.moveTo(start + compressor.compress(page, 0, length, out.reserve(room), start, room));
  }

  private static void gzip(byte[] page, int length, BytesBuilder out) {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(stored, 64 << 10)) {
      gzip.write(page, 0, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.write(stored.toByteArray(), 0, stored.size());
  }
}
