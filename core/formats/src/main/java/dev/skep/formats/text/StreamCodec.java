package dev.skep.formats.text;

import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;
import io.airlift.compress.v3.lz4.Lz4HadoopStreams;
import io.airlift.compress.v3.lzo.LzoHadoopStreams;
import io.airlift.compress.v3.lzo.LzopHadoopStreams;
import io.airlift.compress.v3.snappy.SnappyHadoopStreams;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/// Hadoop's ways to compress a whole stream. A file's suffix says which one it uses.
public enum StreamCodec {
  NONE(""),
  GZIP(".gz", "GzipCodec"),
  BZIP2(".bz2", "BZip2Codec"),
  DEFLATE(".deflate", "DefaultCodec", "DeflateCodec"),
  ZSTD(".zst", "ZStandardCodec"),
  SNAPPY(".snappy", "SnappyCodec"),
  LZ4(".lz4", "Lz4Codec"),
  LZO(".lzo_deflate", "LzoCodec"),
  LZOP(".lzo", "LzopCodec");

  private static final int BUFFER_BYTES = 1 << 16;

  private final String suffix;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> classNames;

  StreamCodec(String suffix, String... classNames) {
    this.suffix = suffix;
    this.classNames = List.of(classNames);
  }

  public static StreamCodec ofFile(Location file) {
    return Arrays.stream(values())
        .filter(codec -> codec != NONE && file.name().endsWith(codec.suffix))
        .findFirst()
        .orElse(NONE);
  }

  /// @param name the name of Hadoop's class, with or without its package, or one such as `gzip`
  public static StreamCodec named(String name) {
    String simple = name.substring(name.lastIndexOf('.') + 1).strip();
    return Arrays.stream(values())
        .filter(
            codec ->
                codec.name().equalsIgnoreCase(simple)
                    || codec.classNames.stream().anyMatch(simple::equalsIgnoreCase))
        .findFirst()
        .orElseThrow(() -> SkepException.notSupported("The compression codec " + name));
  }

  public String suffix() {
    return suffix;
  }

  public InputStream decompress(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case GZIP -> new GZIPInputStream(in, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorInputStream(buffered(in), true);
      case DEFLATE -> new InflaterInputStream(buffered(in));
      case ZSTD -> new ZstdInputStream(buffered(in));
      case SNAPPY -> new SnappyHadoopStreams().createInputStream(buffered(in));
      case LZ4 -> new Lz4HadoopStreams().createInputStream(buffered(in));
      case LZO -> new LzoHadoopStreams().createInputStream(buffered(in));
      case LZOP -> new LzopHadoopStreams().createInputStream(buffered(in));
    };
  }

  public OutputStream compress(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
      case BZIP2 -> new BZip2CompressorOutputStream(buffered(out));
      case DEFLATE -> new DeflaterOutputStream(buffered(out));
      case ZSTD -> new ZstdOutputStream(buffered(out));
      case SNAPPY -> new SnappyHadoopStreams().createOutputStream(buffered(out));
      case LZ4 -> new Lz4HadoopStreams().createOutputStream(buffered(out));
      case LZO -> new LzoHadoopStreams().createOutputStream(buffered(out));
      case LZOP -> new LzopHadoopStreams().createOutputStream(buffered(out));
    };
  }

  private static InputStream buffered(InputStream in) {
    return new BufferedInputStream(in, BUFFER_BYTES);
  }

  private static OutputStream buffered(OutputStream out) {
    return new BufferedOutputStream(out, BUFFER_BYTES);
  }
}
