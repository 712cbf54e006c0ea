package dev.skep.formats.parquet.footer;

import static java.util.Objects.requireNonNull;

import dev.skep.formats.parquet.encoding.Malformed;
import java.util.List;
import java.util.OptionalLong;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// The pages of one leaf in one row group.
///
/// @param values how many levels the pages have, so NULLs count too
/// @param plainBytes their size when decompressed
/// @param allInDictionary whether it is known that no page holds values of its own
public record Chunk(
    long start,
    long end,
    CompressionCodec codec,
    long values,
    long plainBytes,
    boolean allInDictionary,
    @Nullable Statistics statistics) {

  static Chunk of(ColumnMetaData column, long footerStart) {
    long start = column.getData_page_offset();
    long dictionary = column.getDictionary_page_offset();
    if (dictionary > 0 && (dictionary < start || start == 0)) {
      start = dictionary;
    }
    long length = column.getTotal_compressed_size();
    Malformed.unless(
        start >= 0 && length >= 0 && length <= footerStart - start,
        "its footer points past the end of its data");
    return new Chunk(
        start,
        start + length,
        requireNonNull(column.getCodec()),
        column.getNum_values(),
        column.getTotal_uncompressed_size(),
        allInDictionary(column),
        column.getStatistics());
  }

  public static boolean isDictionary(Encoding encoding) {
    return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
  }

  public OptionalLong nulls() {
    return statistics != null && statistics.isSetNull_count() && statistics.getNull_count() >= 0
        ? OptionalLong.of(statistics.getNull_count())
        : OptionalLong.empty();
  }

  private static boolean allInDictionary(ColumnMetaData column) {
    if (column.isSetEncoding_stats()) {
      return requireNonNull(column.getEncoding_stats()).stream()
          .allMatch(
              pages ->
                  pages.getPage_type() == PageType.DICTIONARY_PAGE
                      || isDictionary(requireNonNull(pages.getEncoding())));
    }
    List<Encoding> encodings = requireNonNull(column.getEncodings());
    return encodings.contains(Encoding.PLAIN_DICTIONARY) && !encodings.contains(Encoding.PLAIN);
  }
}
