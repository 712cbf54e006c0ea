package dev.skep.engine.hash;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.BytesIndex;
import dev.skep.columns.value.KeyEncoding;
import dev.skep.columns.value.MapEntries;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/// Strings and nested values, each of which stands as its number among the column's distinct
/// values.
final class InternedKeys implements KeyColumn {
  /// A dictionary gets a table of its entries' numbers once that costs at most this many slots for
  /// each row seen.
  private static final int SLOTS_PER_ROW = 16;

  /// Marks an entry that has not been looked up. The others hold their number plus two.
  private static final int UNKNOWN = 0;

  private static final int WANTED = -1;

  private final DataType type;
  private final BytesIndex index = new BytesIndex();

  /// The distinct values of a nested type, whose encoded form cannot be read back.
  private final @Nullable VectorBuilder originals;

  private @Nullable FlatVector entries;

  InternedKeys(DataType type) {
    this.type = type;
    this.originals = type.isNested() ? VectorBuilder.of(type, 0) : null;
  }

  @Override
  public Encoder newEncoder() {
    return new DictionaryAwareEncoder();
  }

  @Override
  public Vector decode(StoredWords words, boolean @Nullable [] nulls, int count) {
    if (index.size() == 0) {
      return ConstantVector.ofNull(type, count);
    }
    long[] stored = words.get(0);
    int[] numbers = new int[count];
    for (int i = 0; stored != null && i < count; i++) {
      numbers[i] = (int) stored[i];
    }
    if (originals == null && dictionary(count) instanceof FlatVector all) {
      for (int i = 0; nulls != null && i < count; i++) {
        numbers[i] = nulls[i] ? index.size() : numbers[i];
      }
      return new DictionaryVector(count, numbers, all);
    }
    FlatVector values =
        originals == null ? index.select(numbers, count) : originals.build().select(numbers, count);
    return values.withNulls(nulls);
  }

  @Override
  public long retainedBytes() {
    return index.retainedBytes() + (originals == null ? 0 : originals.retainedBytes());
  }

  /// All the strings and then a NULL, if they are few beside the rows that are asked for.
  private synchronized @Nullable FlatVector dictionary(int rows) {
    int size = index.size();
    if (entries == null || entries.size() != size + 1) {
      entries =
          size > (long) rows * SLOTS_PER_ROW
              ? null
              : DictionaryVector.withNullEntry(index.select(Rows.range(0, size), size));
    }
    return entries;
  }

  private int number(BytesVector strings, int row, boolean adding) {
    return adding
        ? index.add(strings.data(), strings.starts()[row], strings.lengths()[row])
        : index.find(strings.data(), strings.starts()[row], strings.lengths()[row]);
  }

  private final class DictionaryAwareEncoder implements Encoder {
    private @Nullable FlatVector dictionary;
    private int @Nullable [] entryNumbers;
    private long rowsSeen;
    private final Scratch scratch = new Scratch();

    @Override
    public void encode(
        Vector column, boolean @Nullable [] nulls, boolean adding, Words words, int first) {
      long[] numbers = originals == null ? scratch.of(column.size()) : new long[column.size()];
      words.set(first, numbers);
      if (originals != null) {
        encodeNested(column, adding, numbers, originals);
      } else if (column instanceof DictionaryVector encoded
          && entryNumbersOf(encoded) instanceof int[] known) {
        encodeByEntry(encoded, adding, numbers, known);
      } else {
        index.number((BytesVector) column.flatten(), nulls, adding, numbers);
      }
    }

    private int @Nullable [] entryNumbersOf(DictionaryVector column) {
      if (column.base() != dictionary) {
        dictionary = column.base();
        entryNumbers = null;
        rowsSeen = 0;
      }
      rowsSeen += column.size();
      if (entryNumbers == null && rowsSeen * SLOTS_PER_ROW >= column.base().size()) {
        entryNumbers = new int[column.base().size()];
      }
      return entryNumbers;
    }

    private void encodeByEntry(
        DictionaryVector column, boolean adding, long[] numbers, int[] known) {
      int[] ids = column.ids();
      for (int row = 0; row < column.size(); row++) {
        if (known[ids[row]] == UNKNOWN) {
          lookUpFrom(row, column, adding, known);
        }
        numbers[row] = known[ids[row]] - 2L;
      }
    }

    /// Looks up all the unknown entries of the remaining rows together, so that their cache misses
    /// overlap.
    private void lookUpFrom(int first, DictionaryVector column, boolean adding, int[] known) {
      int[] ids = column.ids();
      int[] wanted = new int[column.size() - first];
      int count = 0;
      for (int row = first; row < column.size(); row++) {
        if (known[ids[row]] == UNKNOWN) {
          known[ids[row]] = WANTED;
          wanted[count++] = ids[row];
        }
      }
      BytesVector strings = (BytesVector) column.base().select(wanted, count).flatten();
      long[] found = new long[count];
      index.number(strings, strings.nulls(), adding, found);
      for (int i = 0; i < count; i++) {
        known[wanted[i]] = 2 + (int) found[i];
      }
    }

    private void encodeNested(Vector column, boolean adding, long[] numbers, VectorBuilder values) {
      BytesVector encoded = KeyEncoding.encode(MapEntries.inKeyOrder(type, column));
      for (int row = 0; row < numbers.length; row++) {
        if (!encoded.isNull(row)) {
          numbers[row] = number(encoded, row, adding);
          if (numbers[row] == values.size()) {
            values.appendFrom(column, row);
          }
        }
      }
    }
  }
}
