package dev.skep.formats.text;

import dev.skep.columns.error.SkepException;
import dev.skep.functions.FunctionContext;
import dev.skep.storage.Location;
import io.airlift.compress.v3.lz4.Lz4HadoopStreams;
import io.airlift.compress.v3.lzo.LzoHadoopStreams;
import io.airlift.compress.v3.lzo.LzopHadoopStreams;
import io.airlift.compress.v3.snappy.SnappyHadoopStreams;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import io.airlift.compress.v3.zstd.ZstdOutputStream;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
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

  public static final int MAX_BLOCK_BYTES = 1 << 30;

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

  /// The one that a session asks for in the files it writes.
  public static StreamCodec forOutput(FunctionContext context) {
    return context.isEnabled("hive.exec.compress.output", false)
        ? named(
            context.setting(
                "mapreduce.output.fileoutputformat.compress.codec",
                context.setting("mapred.output.compression.codec", "DefaultCodec")))
        : NONE;
  }

  /// The full name of Hadoop's class.
  public String hadoopClass() {
    return (this == LZO || this == LZOP
            ? "com.hadoop.compression.lzo."
            : "org.apache.hadoop.io.compress.")
        + classNames.getFirst();
  }

  /// What a file holds, for messages: `gzip`, or `text` if it is not compressed.
  public String contents() {
    return this == NONE ? "text" : name().toLowerCase(Locale.ROOT);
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

  /// For a block that is in memory.
  public byte[] decompress(byte[] stored) throws IOException {
    try (InputStream plain = decompress(new ByteArrayInputStream(stored))) {
      byte[] bytes = plain.readNBytes(MAX_BLOCK_BYTES);
      if (bytes.length == MAX_BLOCK_BYTES) {
        throw new IOException("it has a block of a gigabyte or more");
      }
      return bytes;
    }
  }

  public byte[] compress(byte[] plain) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream compressing = compress(stored)) {
      compressing.write(plain);
    }
    return stored.toByteArray();
  }

  private static InputStream buffered(InputStream in) {
    return new BufferedInputStream(in, BUFFER_BYTES);
  }

  private static OutputStream buffered(OutputStream out) {
    return new BufferedOutputStream(out, BUFFER_BYTES);
  }
}
