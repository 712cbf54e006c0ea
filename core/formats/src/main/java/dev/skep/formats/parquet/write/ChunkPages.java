package dev.skep.formats.parquet.write;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/// A chunk's compressed pages, held until its row group is complete. Each is taken from the buffer
/// as it is added.
final class ChunkPages {
  private final PageBuffer buffer;
  private final Deque<byte[]> pieces = new ArrayDeque<>();
  private final Map<Encoding, Integer> dataPages = new EnumMap<>(Encoding.class);
  private long values;
  private long storedBytes;
  private long plainBytes;
  private long dictionaryBytes;

  ChunkPages(PageBuffer buffer) {
    this.buffer = buffer;
  }

  long storedBytes() {
    return storedBytes;
  }

  void addData(int count, Encoding encoding) {
    DataPageHeader data = new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE);
    seal(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(data))
        .forEach(pieces::addLast);
    dataPages.merge(encoding, 1, Integer::sum);
    values += count;
  }

  void addDictionary(int count) {
    long before = storedBytes;
    PageHeader header =
        new PageHeader()
            .setType(PageType.DICTIONARY_PAGE)
            .setDictionary_page_header(new DictionaryPageHeader(count, Encoding.PLAIN_DICTIONARY));
    seal(header).reversed().forEach(pieces::addFirst);
    dictionaryBytes = storedBytes - before;
  }

  /// @param position where in its file `out` stands
  ColumnMetaData writeTo(OutputStream out, long position) throws IOException {
    for (byte[] piece : pieces) {
      out.write(piece);
    }
    ColumnMetaData chunk =
        new ColumnMetaData()
            .setCodec(buffer.codec())
            .setNum_values(values)
            .setTotal_compressed_size(storedBytes)
            .setTotal_uncompressed_size(plainBytes)
            .setData_page_offset(position + dictionaryBytes);
    chunk.addToEncodings(Encoding.RLE);
    if (dictionaryBytes > 0) {
      chunk.setDictionary_page_offset(position);
      chunk.addToEncoding_stats(
          new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN_DICTIONARY, 1));
    }
    dataPages.forEach(
        (encoding, count) -> {
          chunk.addToEncodings(encoding);
          chunk.addToEncoding_stats(new PageEncodingStats(PageType.DATA_PAGE, encoding, count));
        });
    return chunk;
  }

  private List<byte[]> seal(PageHeader header) {
    byte[] stored = buffer.compress();
    CRC32 checksum = new CRC32();
    checksum.update(stored);
    header
        .setUncompressed_page_size(buffer.plainLength())
        .setCompressed_page_size(stored.length)
        .setCrc((int) checksum.getValue());
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    try {
      Util.writePageHeader(header, encoded);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    storedBytes += (long) encoded.size() + stored.length;
    plainBytes += (long) encoded.size() + buffer.plainLength();
    return List.of(encoded.toByteArray(), stored);
  }
}
