package dev.skep.formats.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.parquet.encoding.HybridEncoder;
import dev.skep.formats.parquet.encoding.Words;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Encodes one leaf, a row group at a time: with a dictionary while that pays, and plainly after.
final class ChunkWriter {
  private static final int PAGE_VALUES = 32 << 10;
  private static final int PAGE_BYTES = 512 << 10;
  private static final int DICTIONARY_BYTES = 1 << 20;

  /// A dictionary is given up if the first page has fewer values than this for each entry.
  private static final double LEAST_REPEATS = 1.25;

  /// It is given up sooner if this many values show that the page would most likely end so.
  private static final int SAMPLE_VALUES = 4 << 10;

  private static final double LEAST_SAMPLE_REPEATS = 1.02;

  /// After a dictionary has been given up, so many row groups try none.
  private static final int PLAIN_GROUPS = 3;

  private final WrittenSchema.Leaf leaf;
  private final Type type;
  private final PageBuffer buffer;
  private final Levels repetitions;
  private final Levels definitions;

  /// The page's dictionary ids, or its booleans.
  private final IntList ids = new IntList();

  private final BytesBuilder plain = new BytesBuilder(0);
  private int plainGroupsLeft;

  // Of the row group.
  private ChunkPages pages;
  private Bounds bounds;
  private @Nullable DictionaryEncoder dictionary;
  private boolean dictionaryUsed;
  private long nulls;

  ChunkWriter(WrittenSchema.Leaf leaf, PageBuffer buffer) {
    this.leaf = leaf;
    this.buffer = buffer;
    type = requireNonNull(leaf.element().getType());
    repetitions = new Levels(leaf.repetition());
    definitions = new Levels(leaf.definition());
    startChunk();
  }

  /// Rows of a top-level column, none of them NULL.
  void writePresent(Vector values) {
    definitions.addHighest(values.size());
    writeValues(values);
  }

  /// The levels of whole rows, and the values that they define.
  void write(int[] repetitionLevels, int[] definitionLevels, Vector values) {
    repetitions.addAll(repetitionLevels);
    definitions.addAll(definitionLevels);
    nulls += definitionLevels.length - values.size();
    writeValues(values);
  }

  /// About what the chunk would take if it were finished now.
  long chunkBytes() {
    return pages.storedBytes()
        + plain.position()
        + (dictionary == null ? 0 : dictionary.entries().plainBytes());
  }

  long retainedBytes() {
    return pages.storedBytes()
        + plain.reserve(0).length
        + repetitions.retainedBytes()
        + definitions.retainedBytes()
        + ids.retainedBytes()
        + (dictionary == null ? 0 : dictionary.retainedBytes());
  }

  /// Writes the chunk and starts the next.
  ///
  /// @param position where in its file `out` stands
  ColumnMetaData finish(OutputStream out, long position) throws IOException {
    if (definitions.size() > 0) {
      finishPage();
    }
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (dictionary != null && dictionaryUsed) {
      statistics.setDistinct_count(dictionary.entries().size());
      finishDictionary(dictionary.entries());
    }
    bounds.describe(statistics);
    ColumnMetaData chunk = pages.writeTo(out, position);
    startChunk();
    return chunk.setType(type).setPath_in_schema(leaf.path()).setStatistics(statistics);
  }

  private void startChunk() {
    pages = new ChunkPages(buffer);
    bounds = new Bounds(leaf);
    dictionary =
        type == Type.BOOLEAN || plainGroupsLeft > 0 ? null : new DictionaryEncoder(leaf.element());
    plainGroupsLeft = Math.max(0, plainGroupsLeft - 1);
    dictionaryUsed = false;
    nulls = 0;
  }

  private void writeValues(Vector values) {
    if (dictionary == null) {
      writePlain(values.flatten());
    } else {
      dictionary.encode(values, ids);
      if (ids.size() >= SAMPLE_VALUES) {
        requireRepeats(LEAST_SAMPLE_REPEATS);
      }
    }
    if (definitions.size() >= PAGE_VALUES || plain.position() >= PAGE_BYTES || isDictionaryFull()) {
      finishPage();
    }
    if (dictionary != null && isDictionaryFull()) {
      finishDictionary(dictionary.entries());
    }
  }

  private boolean isDictionaryFull() {
    return dictionary != null && dictionary.entries().plainBytes() > DICTIONARY_BYTES;
  }

  private void writePlain(FlatVector values) {
    bounds.add(values);
    if (type != Type.BOOLEAN) {
      PlainValues.write(values, leaf.element(), plain);
      return;
    }
    int first = ids.extend(values.size());
    long[] flags = ((LongVector) values).values();
    for (int row = 0; row < values.size(); row++) {
      ids.values()[first + row] = (int) flags[row];
    }
  }

  /// Gives up a dictionary that no page uses yet, unless it has so many values for each entry.
  private void requireRepeats(double least) {
    if (dictionary != null && !dictionaryUsed && dictionary.entries().size() * least > ids.size()) {
      writePlain(dictionary.entries().values().select(ids.values(), ids.size()));
      ids.clear();
      dictionary = null;
      plainGroupsLeft = PLAIN_GROUPS;
    }
  }

  private void finishPage() {
    requireRepeats(LEAST_REPEATS);
    int count = definitions.size();
    BytesBuilder page = buffer.start();
    repetitions.drainTo(page);
    definitions.drainTo(page);
    Encoding encoding = Encoding.PLAIN;
    if (dictionary != null && ids.size() > 0) {
      int width = Math.max(1, Words.bitWidth(dictionary.entries().size() - 1));
      page.write(width);
      HybridEncoder.write(ids.values(), ids.size(), width, page);
      encoding = Encoding.PLAIN_DICTIONARY;
      dictionaryUsed = true;
    } else if (type == Type.BOOLEAN) {
      HybridEncoder.pack(ids.values(), 0, ids.size(), 1, page);
    } else {
      page.write(plain.reserve(0), 0, plain.position());
    }
    pages.addData(count, encoding);
    ids.clear();
    plain.moveTo(0);
  }

  private void finishDictionary(DictionaryEntries entries) {
    FlatVector values = entries.values();
    bounds.add(values);
    PlainValues.write(values, leaf.element(), buffer.start());
    pages.addDictionary(values.size());
    dictionary = null;
  }
}
