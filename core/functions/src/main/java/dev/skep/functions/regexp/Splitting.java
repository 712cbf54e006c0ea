package dev.skep.functions.regexp;

import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.string.SliceBuilder;
import dev.skep.functions.string.Slices;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// `split` and `str_to_map`, whose results point into the text that was split.
final class Splitting {
  private static final int EXPECTED_PIECES = 4;

  private final Prepared<Regexp> outer = new Prepared<>(Regexp::new);
  private final Prepared<Regexp> inner = new Prepared<>(Regexp::new);
  private final Bytes text = new Bytes();
  private final Bytes delimiter = new Bytes();

  ArrayVector split(Vector texts, Vector delimiters) {
    int size = texts.size();
    int[] starts = new int[size];
    int[] lengths = new int[size];
    boolean[] nulls = texts.mayHaveNulls() || delimiters.mayHaveNulls() ? new boolean[size] : null;
    SliceBuilder pieces = new SliceBuilder(size * EXPECTED_PIECES);
    for (int row = 0; row < size; row++) {
      starts[row] = pieces.size();
      if (nulls != null && (texts.isNull(row) || delimiters.isNull(row))) {
        nulls[row] = true;
        continue;
      }
      Search search = outer.of(delimiters.getBytes(row, delimiter)).in(texts.getBytes(row, text));
      int start = text.start();
      while (findDelimiter(search)) {
        pieces.append(start, search.start(0));
        start = search.end(0);
      }
      pieces.append(start, text.end());
      lengths[row] = pieces.size() - starts[row];
    }
    return new ArrayVector(size, starts, lengths, pieces.build(texts), nulls);
  }

  /// As in Hive, NULL text gives an empty map, empty entries at the end are dropped, and a repeated
  /// key keeps its first place and its last value.
  ArrayVector toMap(Vector texts, Vector entryDelimiters, Vector keyDelimiters) {
    ArrayVector entries = split(texts, entryDelimiters);
    int size = texts.size();
    int[] starts = new int[size];
    int[] lengths = new int[size];
    SliceBuilder keys = new SliceBuilder(entries.elements().size());
    SliceBuilder values = new SliceBuilder(entries.elements().size());
    Map<ByteBuffer, Integer> places = new HashMap<>();
    for (int row = 0; row < size; row++) {
      starts[row] = keys.size();
      int count = entriesKept(entries, row);
      places.clear();
      for (int i = 0; i < count; i++) {
        entries.elements().getBytes(entries.starts()[row] + i, text);
        Search search = inner.of(keyDelimiters.getBytes(row, delimiter)).in(text);
        boolean hasValue = findDelimiter(search);
        int keyEnd = hasValue ? search.start(0) : text.end();
        long value = hasValue ? Slices.of(search.end(0), text.end()) : Slices.NULL;
        ByteBuffer key = ByteBuffer.wrap(text.data(), text.start(), keyEnd - text.start());
        Integer place = places.putIfAbsent(key, keys.size());
        if (place == null) {
          place = keys.size();
          keys.append(text.start(), keyEnd);
          values.append(0, 0);
        }
        values.set(place, value);
      }
      lengths[row] = keys.size() - starts[row];
    }
    Vector pairs =
        new StructVector(keys.size(), List.of(keys.build(texts), values.build(texts)), null);
    return new ArrayVector(size, starts, lengths, pairs, null);
  }

  private static int entriesKept(ArrayVector entries, int row) {
    int[] lengths = ((BytesVector) entries.elements()).lengths();
    int count = entries.lengths()[row];
    if (count > 1) {
      while (count > 0 && lengths[entries.starts()[row] + count - 1] == 0) {
        count--;
      }
    }
    return count;
  }

  /// An empty match at the very start parts nothing.
  private boolean findDelimiter(Search search) {
    return search.find() && (search.end(0) > text.start() || search.find());
  }
}
