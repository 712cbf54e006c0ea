package dev.skep.formats.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.parquet.encoding.Compression;
import dev.skep.formats.parquet.encoding.HybridEncoder;
import dev.skep.formats.parquet.encoding.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Encodes one leaf for one row group: with a dictionary while that pays, and plainly after.
final class ChunkWriter {
  private static final int PAGE_VALUES = 32 << 10;
  private static final int PAGE_BYTES = 1 << 20;
  private static final int DICTIONARY_BYTES = 1 << 20;

  /// A dictionary is given up at once if the first page has fewer values than this for each entry.
  private static final double LEAST_REPEATS = 1.25;

  private final WrittenSchema.Leaf leaf;
  private final Type type;
  private final ChunkPages pages;
  private final Bounds bounds;
  private final IntList repetitions = new IntList();
  private final IntList definitions = new IntList();

  /// The page's dictionary ids, or its booleans.
  private final IntList ids = new IntList();

  private final BytesBuilder plain = new BytesBuilder(0);
  private @Nullable DictionaryEncoder dictionary;
  private boolean dictionaryUsed;
  private long nulls;

  ChunkWriter(WrittenSchema.Leaf leaf, Compression compression) {
    this.leaf = leaf;
    type = requireNonNull(leaf.element().getType());
    pages = new ChunkPages(compression);
    bounds = new Bounds(type);
    dictionary = type == Type.BOOLEAN ? null : new DictionaryEncoder(leaf.element(), bounds);
  }

  /// Rows of a top-level column, none of them NULL.
  void writePresent(Vector values) {
    int first = definitions.extend(values.size());
    Arrays.fill(definitions.values(), first, definitions.size(), leaf.definition());
    writeValues(values);
  }

  /// The levels of whole rows, and the values that they define.
  void write(int[] repetitionLevels, int[] definitionLevels, Vector values) {
    if (leaf.repetition() > 0) {
      repetitions.addAll(repetitionLevels);
    }
    definitions.addAll(definitionLevels);
    nulls += definitionLevels.length - values.size();
    writeValues(values);
  }

  long retainedBytes() {
    return pages.storedBytes()
        + plain.reserve(0).length
        + repetitions.retainedBytes()
        + definitions.retainedBytes()
        + ids.retainedBytes()
        + (dictionary == null ? 0 : dictionary.retainedBytes());
  }

  /// @param position where in its file `out` stands
  ColumnMetaData finish(OutputStream out, long position) throws IOException {
    if (definitions.size() > 0) {
      finishPage();
    }
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (dictionary != null && dictionaryUsed) {
      statistics.setDistinct_count(dictionary.size());
    }
    finishDictionary();
    bounds.describe(statistics);
    return pages
        .writeTo(out, position)
        .setType(type)
        .setPath_in_schema(leaf.path())
        .setStatistics(statistics);
  }

  private void writeValues(Vector values) {
    if (dictionary != null) {
      dictionary.encode(values, ids);
    } else {
      writePlain(PlainValues.of(values.flatten(), leaf.element()));
    }
    boolean dictionaryFull = dictionary != null && dictionary.bytes() > DICTIONARY_BYTES;
    if (dictionaryFull || definitions.size() >= PAGE_VALUES || plain.position() >= PAGE_BYTES) {
      finishPage();
    }
    if (dictionaryFull) {
      finishDictionary();
    }
  }

  private void writePlain(BytesVector values) {
    bounds.add(values);
    if (type != Type.BOOLEAN) {
      append(values, plain);
      return;
    }
    int first = ids.extend(values.size());
    for (int row = 0; row < values.size(); row++) {
      ids.values()[first + row] = values.data()[row];
    }
  }

  private void finishPage() {
    if (dictionary != null && !dictionaryUsed && dictionary.size() * LEAST_REPEATS > ids.size()) {
      append(dictionary.entries(ids.values(), ids.size()), plain);
      dictionary = null;
    }
    BytesBuilder page = new BytesBuilder(0, (long) plain.position() + definitions.size());
    writeLevels(repetitions, leaf.repetition(), page);
    writeLevels(definitions, leaf.definition(), page);
    Encoding encoding = Encoding.PLAIN;
    if (dictionary != null && ids.size() > 0) {
      int width = Math.max(1, Words.bitWidth(dictionary.size() - 1));
      page.write(width);
      HybridEncoder.write(ids.values(), ids.size(), width, page);
      encoding = Encoding.PLAIN_DICTIONARY;
      dictionaryUsed = true;
    } else if (type == Type.BOOLEAN) {
      HybridEncoder.pack(ids.values(), 0, ids.size(), 1, page);
    } else {
      page.write(plain.reserve(0), 0, plain.position());
    }
    pages.addData(page, definitions.size(), encoding);
    repetitions.clear();
    definitions.clear();
    ids.clear();
    plain.moveTo(0);
  }

  private void finishDictionary() {
    if (dictionary != null && dictionaryUsed) {
      BytesBuilder page = new BytesBuilder(0, dictionary.bytes());
      append(dictionary.entries(Rows.range(0, dictionary.size()), dictionary.size()), page);
      pages.addDictionary(page, dictionary.size());
    }
    dictionary = null;
  }

  private static void writeLevels(IntList levels, int highest, BytesBuilder page) {
    if (highest > 0) {
      int start = page.position();
      page.write(new byte[Integer.BYTES], 0, Integer.BYTES);
      HybridEncoder.write(levels.values(), levels.size(), Words.bitWidth(highest), page);
      Words.putInt(page.reserve(0), start, page.position() - start - Integer.BYTES);
    }
  }

  private void append(BytesVector values, BytesBuilder out) {
    int prefix = type == Type.BYTE_ARRAY ? Integer.BYTES : 0;
    long total = Long.BYTES;
    for (int row = 0; row < values.size(); row++) {
      total += prefix + values.lengths()[row];
    }
    byte[] target = out.reserve(total);
    byte[] source = values.data();
    int position = out.position();
    for (int row = 0; row < values.size(); row++) {
      int start = values.starts()[row];
      int length = values.lengths()[row];
      Words.putInt(target, position, length);
      position += prefix;
      if (length <= Long.BYTES) {
        Words.putLong(target, position, Bytes.partialWord(source, start, length));
      } else {
        System.arraycopy(source, start, target, position, length);
      }
      position += length;
    }
    out.moveTo(position);
  }
}
