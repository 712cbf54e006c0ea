package dev.skep.formats.parquet.read;

import dev.skep.formats.BufferPool;
import dev.skep.formats.parquet.encoding.Decompression;
import dev.skep.formats.parquet.encoding.Malformed;
import dev.skep.formats.parquet.encoding.Words;
import dev.skep.formats.parquet.footer.Chunk;
import dev.skep.storage.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.InvalidParquetMetadataException;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/// Fetches a chunk's page headers, and the pages that are wanted.
final class ChunkInput {
  private static final int WINDOW_BYTES = 8 << 10;

  /// A page that claims to be larger must have the footer's word for it too.
  private static final int TRUSTED_PAGE_BYTES = 1 << 20;

  private final InputFile file;
  private final Chunk chunk;
  private final BufferPool buffers;
  private final byte[] window;
  private final InputStream headers = new Headers();
  private long windowStart;
  private long windowEnd;
  private long position;
  private long pageEnd;

  ChunkInput(InputFile file, Chunk chunk, BufferPool buffers) {
    this.file = file;
    this.chunk = chunk;
    this.buffers = buffers;
    window = new byte[(int) Math.min(WINDOW_BYTES, chunk.end() - chunk.start())];
    pageEnd = chunk.start();
  }

  /// Moves to the next page, whether or not this one was loaded.
  PageHeader nextHeader() {
    position = pageEnd;
    Malformed.unless(position < chunk.end(), "a column ends before its rows do");
    PageHeader header;
    try {
      header = Util.readPageHeader(headers);
    } catch (IOException
        | IllegalArgumentException
        | InvalidParquetMetadataException
        | StackOverflowError e) {
      throw new Malformed("a page header is damaged", e);
    }
    int stored = header.getCompressed_page_size();
    int plain = header.getUncompressed_page_size();
    Malformed.unless(
        stored >= 0
            && stored <= chunk.end() - position
            && plain >= 0
            && plain <= Math.clamp(chunk.plainBytes(), TRUSTED_PAGE_BYTES, Integer.MAX_VALUE - 64),
        "a page is larger than its column");
    pageEnd = position + stored;
    return header;
  }

  /// The present page, decompressed into a padded array from the pool.
  ///
  /// @param plainPrefix how many of its first bytes are not compressed
  byte[] load(PageHeader header, long plainPrefix) {
    int stored = header.getCompressed_page_size();
    int size = header.getUncompressed_page_size();
    if (chunk.codec() == CompressionCodec.UNCOMPRESSED || plainPrefix == size) {
      Malformed.unless(stored >= size, "a page is not of the size that its header gives");
      return fetch(header);
    }
    Malformed.unless(
        plainPrefix >= 0 && plainPrefix <= Math.min(stored, size), "a page's levels overrun it");
    int prefix = (int) plainPrefix;
    byte[] compressed = fetch(header);
    byte[] page = buffers.take(size + Words.PADDING);
    System.arraycopy(compressed, 0, page, 0, prefix);
    new Decompression(compressed, prefix, stored - prefix, page, prefix, size - prefix)
        .run(chunk.codec());
    buffers.give(compressed);
    return page;
  }

  private byte[] fetch(PageHeader header) {
    int length = header.getCompressed_page_size();
    byte[] bytes = buffers.take(length + Words.PADDING);
    if (pageEnd <= windowEnd) {
      System.arraycopy(window, (int) (position - windowStart), bytes, 0, length);
    } else {
      file.read(position, bytes, 0, length);
    }
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(bytes, 0, length);
      Malformed.unless((int) checksum.getValue() == header.getCrc(), "a page fails its checksum");
    }
    return bytes;
  }

  private final class Headers extends InputStream {
    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      if (position >= chunk.end()) {
        return -1;
      }
      if (position >= windowEnd) {
        windowStart = position;
        windowEnd = Math.min(chunk.end(), position + window.length);
        file.read(windowStart, window, 0, (int) (windowEnd - windowStart));
      }
      int count = (int) Math.min(length, windowEnd - position);
      System.arraycopy(window, (int) (position - windowStart), target, offset, count);
      position += count;
      return count;
    }
  }
}
