package dev.skep.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.type.Layout;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.formats.BufferPool;
import dev.skep.formats.parquet.encoding.ByteCursor;
import dev.skep.formats.parquet.encoding.DictionaryDecoder;
import dev.skep.formats.parquet.encoding.HybridDecoder;
import dev.skep.formats.parquet.encoding.Malformed;
import dev.skep.formats.parquet.encoding.ValueDecoder;
import dev.skep.formats.parquet.encoding.ValueDecoders;
import dev.skep.formats.parquet.encoding.Words;
import dev.skep.formats.parquet.footer.Chunk;
import dev.skep.formats.parquet.footer.RowGroup;
import dev.skep.formats.parquet.footer.SchemaNode;
import dev.skep.formats.schema.Conversion;
import dev.skep.storage.InputFile;
import java.util.function.BooleanSupplier;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/// Walks through a chunk's data pages, and decompresses only those that are opened.
final class PageReader implements AutoCloseable {
  private final FileColumn.Leaf column;
  private final SchemaNode leaf;
  private final Chunk chunk;
  private final ChunkInput input;
  private final BufferPool buffers;
  private final @Nullable SharedPages shared;
  private final BooleanSupplier meanwhile;

  private long valuesLeft;
  private PageHeader header = new PageHeader();
  private @Nullable ChunkDictionary dictionary;
  private @Nullable Page page;

  /// @param shared null if no other reader has the group
  /// @param meanwhile see [SharedPages#dictionary]
  PageReader(
      FileColumn.Leaf column,
      RowGroup group,
      InputFile file,
      BufferPool buffers,
      @Nullable SharedPages shared,
      BooleanSupplier meanwhile) {
    this.shared = shared;
    this.meanwhile = meanwhile;
    this.column = column;
    this.buffers = buffers;
    leaf = column.node();
    chunk = group.chunk(leaf);
    input = new ChunkInput(file, chunk, buffers);
    valuesLeft = chunk.values();
  }

  boolean hasNext() {
    return valuesLeft > 0;
  }

  /// Moves to the next data page and gives its number of values, NULLs included.
  int next() {
    close();
    while (true) {
      header = input.nextHeader();
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        Malformed.unless(dictionary == null, "a dictionary is damaged");
        dictionary =
            shared == null
                ? loadDictionary()
                : shared.dictionary(chunk, this::loadDictionary, meanwhile);
      } else if (header.getType() != PageType.INDEX_PAGE) {
        int count = valueCount();
        Malformed.unless(count >= 0 && count <= valuesLeft, "a page has more rows than its column");
        valuesLeft -= count;
        return count;
      }
    }
  }

  /// The page that [#next] moved to.
  Page open() {
    if (page == null) {
      page = header.getType() == PageType.DATA_PAGE ? openVersion1() : openVersion2();
    }
    return page;
  }

  @Override
  public void close() {
    if (page == null) {
      return;
    }
    boolean isRetained = page.decoder().sharesPage() && column.type().layout() == Layout.BYTES;
    if (sharing() instanceof SharedPages others) {
      if (isRetained) {
        others.retain(chunk);
      }
    } else if (!isRetained) {
      buffers.give(page.buffer());
    }
    page = null;
  }

  /// Null unless the present page is shared.
  private @Nullable SharedPages sharing() {
    return valueCount() >= SharedPages.LEAST_VALUES ? shared : null;
  }

  private ByteCursor loadPage(long plainPrefix) {
    return whole(
        sharing() instanceof SharedPages others
            ? others.page(chunk, valuesLeft, () -> input.load(header, plainPrefix), meanwhile)
            : input.load(header, plainPrefix));
  }

  private int valueCount() {
    if (header.getType() == PageType.DATA_PAGE) {
      return header.isSetData_page_header()
          ? requireNonNull(header.getData_page_header()).getNum_values()
          : -1;
    }
    return header.isSetData_page_header_v2()
        ? requireNonNull(header.getData_page_header_v2()).getNum_values()
        : -1;
  }

  private ChunkDictionary loadDictionary() {
    int count =
        header.isSetDictionary_page_header()
            ? requireNonNull(header.getDictionary_page_header()).getNum_values()
            : -1;
    Malformed.unless(
        count >= 0 && count <= header.getUncompressed_page_size() + 1, "a dictionary is damaged");
    byte[] buffer = input.load(header, 0);
    ValueDecoder decoder = ValueDecoders.plain(leaf.physical(), leaf.width(), whole(buffer));
    FlatVector values = column.conversion().apply(decoder.read(count).flatten());
    if (!(values instanceof BytesVector)) {
      buffers.give(buffer);
    }
    return ChunkDictionary.of(values, leaf.definition() > 0 && chunk.nulls().orElse(1) > 0);
  }

  private Page openVersion1() {
    DataPageHeader data = requireNonNull(header.getData_page_header());
    ByteCursor bytes = loadPage(0);
    HybridDecoder repetitions =
        levels(bytes, requireNonNull(data.getRepetition_level_encoding()), leaf.repetition());
    HybridDecoder definitions =
        levels(bytes, requireNonNull(data.getDefinition_level_encoding()), leaf.definition());
    return page(repetitions, definitions, requireNonNull(data.getEncoding()), bytes);
  }

  private Page openVersion2() {
    DataPageHeaderV2 data = requireNonNull(header.getData_page_header_v2());
    int repetitionBytes = data.getRepetition_levels_byte_length();
    int definitionBytes = data.getDefinition_levels_byte_length();
    long plainPrefix =
        data.isIs_compressed()
            ? (long) repetitionBytes + definitionBytes
            : header.getUncompressed_page_size();
    ByteCursor bytes = loadPage(plainPrefix);
    HybridDecoder repetitions = levels(bytes.part(repetitionBytes), leaf.repetition());
    HybridDecoder definitions = levels(bytes.part(definitionBytes), leaf.definition());
    return page(repetitions, definitions, requireNonNull(data.getEncoding()), bytes);
  }

  private ByteCursor whole(byte[] buffer) {
    return new ByteCursor(buffer, 0, header.getUncompressed_page_size());
  }

  private HybridDecoder levels(ByteCursor bytes, Encoding encoding, int highest) {
    if (highest == 0) {
      return HybridDecoder.zeros();
    }
    return encoding == Encoding.BIT_PACKED
        ? HybridDecoder.ofHighBitFirst(bytes, Words.bitWidth(highest), valueCount())
        : levels(bytes.part(bytes.readInt()), highest);
  }

  private static HybridDecoder levels(ByteCursor bytes, int highest) {
    return highest == 0 ? HybridDecoder.zeros() : new HybridDecoder(bytes, Words.bitWidth(highest));
  }

  /// A page of nothing but NULLs may end after its levels, whatever its encoding.
  private Page page(
      HybridDecoder repetitions, HybridDecoder definitions, Encoding encoding, ByteCursor values) {
    ValueDecoder decoder;
    Conversion conversion = column.conversion();
    if (values.remaining() == 0) {
      decoder = ValueDecoders.plain(leaf.physical(), leaf.width(), values);
    } else if (!Chunk.isDictionary(encoding)) {
      decoder = ValueDecoders.of(encoding, leaf.physical(), leaf.width(), values, valueCount());
    } else if (dictionary != null) {
      HybridDecoder ids = new HybridDecoder(values, values.readByte());
      decoder = new DictionaryDecoder(ids, dictionary.base(), dictionary.entries());
      conversion = Conversion.NONE;
    } else {
      throw new Malformed("a column lacks its dictionary");
    }
    return new Page(values.data(), repetitions, definitions, decoder, conversion);
  }
}
