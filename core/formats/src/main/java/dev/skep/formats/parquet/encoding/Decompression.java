package dev.skep.formats.parquet.encoding;

import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.lzo.LzoDecompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/// One page's way from its compressed bytes to its plain ones.
public record Decompression(byte[] source, int start, int length, byte[] target, int at, int size) {
  private static final int FRAME_HEADER = 2 * Integer.BYTES;

  public void run(CompressionCodec codec) {
    int produced;
    try {
      produced =
          switch (codec) {
            case UNCOMPRESSED -> copy();
            case SNAPPY -> block(SnappyDecompressor.create());
            case ZSTD -> block(ZstdDecompressor.create());
            case LZ4_RAW -> block(Lz4Decompressor.create());
            case LZ4 -> framedOrBlock(Lz4Decompressor.create());
            case LZO -> framed(new LzoDecompressor());
            case GZIP -> drain(new GZIPInputStream(stream(), 64 << 10));
            case BROTLI -> drain(new BrotliInputStream(stream()));
          };
    } catch (IOException | RuntimeException e) {
      throw new Malformed("a page is not valid " + codec + " data", e);
    }
    Malformed.unless(produced == size, "a page is not of the size that its header gives");
  }

  private int copy() {
    System.arraycopy(source, start, target, at, Math.min(length, size));
    return length;
  }

  private int block(Decompressor decompressor) {
    return decompressor.decompress(source, start, length, target, at, size);
  }

  /// Java writers frame LZ4 as Hadoop does, and early C++ writers did not, under the same name.
  private int framedOrBlock(Decompressor decompressor) {
    int first = length < FRAME_HEADER ? -1 : bigEndian(start);
    int firstBlock = length < FRAME_HEADER ? -1 : bigEndian(start + Integer.BYTES);
    boolean isFramed =
        first >= 0 && first <= size && firstBlock >= 0 && firstBlock <= length - FRAME_HEADER;
    return isFramed ? framed(decompressor) : block(decompressor);
  }

  /// Each frame is its plain size, then blocks that each follow their compressed size.
  private int framed(Decompressor decompressor) {
    ByteCursor input = new ByteCursor(source, start, start + length);
    int produced = 0;
    while (input.remaining() > 0) {
      long frameEnd = (long) produced + Integer.reverseBytes(input.readInt());
      while (produced < frameEnd) {
        int block = Integer.reverseBytes(input.readInt());
        produced +=
            decompressor.decompress(
                source, input.take(block), block, target, at + produced, size - produced);
      }
    }
    return produced;
  }

  private int bigEndian(int position) {
    return Integer.reverseBytes(Words.getInt(source, position));
  }

  private InputStream stream() {
    return new ByteArrayInputStream(source, start, length);
  }

  private int drain(InputStream plain) throws IOException {
    try (plain) {
      int produced = plain.readNBytes(target, at, size);
      return plain.read() < 0 ? produced : -1;
    }
  }
}
