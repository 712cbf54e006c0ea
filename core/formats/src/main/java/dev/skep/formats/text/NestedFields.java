package dev.skep.formats.text;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.value.BytesIndex;
import dev.skep.columns.value.KeyEncoding;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Cuts the fields of arrays, maps, structs and unions into those of their members.
final class NestedFields {
  private NestedFields() {}

  /// An empty field is an empty array.
  static FieldDecoder array(Delimiters delimiters, int level, FieldDecoder element) {
    byte separator = delimiters.separator(level);
    return fields -> {
      ArrayVector items = items(fields, delimiters, separator);
      return items.withElements(element.decode((BytesVector) items.elements()));
    };
  }

  /// As in Hive, an entry with a NULL key is dropped, and of equal keys the first counts.
  static FieldDecoder map(Delimiters delimiters, int level, FieldDecoder key, FieldDecoder value) {
    byte entrySeparator = delimiters.separator(level);
    byte keySeparator = delimiters.separator(level + 1);
    return fields -> {
      ArrayVector items = items(fields, delimiters, entrySeparator);
      List<BytesVector> parts =
          parts((BytesVector) items.elements(), delimiters, keySeparator, 2, true);
      Vector keys = key.decode(parts.get(0));
      StructVector entries =
          new StructVector(keys.size(), List.of(keys, value.decode(parts.get(1))), null);
      return withDistinctKeys(items.withElements(entries));
    };
  }

  static FieldDecoder struct(Delimiters delimiters, int level, List<FieldDecoder> members) {
    byte separator = delimiters.separator(level);
    return fields -> {
      List<BytesVector> parts = parts(fields, delimiters, separator, members.size(), false);
      List<Vector> values = new ArrayList<>();
      for (int i = 0; i < members.size(); i++) {
        values.add(members.get(i).decode(parts.get(i)));
      }
      return new StructVector(fields.size(), values, fields.nulls());
    };
  }

  /// @param members for the tag, then for each alternative
  static FieldDecoder union(Delimiters delimiters, int level, List<FieldDecoder> members) {
    byte separator = delimiters.separator(level);
    return fields -> {
      List<BytesVector> parts = parts(fields, delimiters, separator, 2, true);
      Vector tags = members.getFirst().decode(parts.get(0));
      List<Vector> values = new ArrayList<>(List.of(tags));
      boolean[] untagged = new boolean[fields.size()];
      Arrays.fill(untagged, true);
      for (int tag = 0; tag < members.size() - 1; tag++) {
        boolean[] absent = new boolean[fields.size()];
        for (int row = 0; row < absent.length; row++) {
          boolean chosen = !tags.isNull(row) && tags.getLong(row) == tag;
          absent[row] = !chosen || parts.get(1).isNull(row);
          untagged[row] &= !chosen;
        }
        values.add(members.get(tag + 1).decode(parts.get(1).withNulls(absent)));
      }
      return new StructVector(fields.size(), values, untagged);
    };
  }

  private static ArrayVector items(BytesVector fields, Delimiters delimiters, byte separator) {
    int[] firstItems = new int[fields.size()];
    int[] itemCounts = new int[fields.size()];
    int[] starts = new int[fields.size()];
    int[] lengths = new int[fields.size()];
    int count = 0;
    for (int row = 0; row < fields.size(); row++) {
      firstItems[row] = count;
      int start = fields.starts()[row];
      int end = start + fields.lengths()[row];
      boolean hasItems = start < end && !fields.isNull(row);
      while (hasItems && start <= end) {
        if (count == starts.length) {
          starts = Arrays.copyOf(starts, Capacity.grow(count, count + 1L));
          lengths = Arrays.copyOf(lengths, starts.length);
        }
        int stop = delimiters.find(separator, fields.data(), start, end);
        starts[count] = start;
        lengths[count++] = stop - start;
        start = stop + 1;
      }
      itemCounts[row] = count - firstItems[row];
    }
    BytesVector items = new BytesVector(count, fields.data(), starts, lengths, null);
    return new ArrayVector(fields.size(), firstItems, itemCounts, items, fields.nulls());
  }

  /// The first `count` parts of each field, NULL where it has fewer.
  static List<BytesVector> parts(
      BytesVector fields, Delimiters delimiters, byte separator, int count, boolean lastTakesRest) {
    int size = fields.size();
    int[] next = Arrays.copyOf(fields.starts(), size);
    List<BytesVector> parts = new ArrayList<>();
    for (int part = 0; part < count; part++) {
      boolean takesRest = lastTakesRest && part == count - 1;
      int[] starts = new int[size];
      int[] lengths = new int[size];
      boolean[] missing = new boolean[size];
      for (int row = 0; row < size; row++) {
        int end = fields.starts()[row] + fields.lengths()[row];
        missing[row] = fields.isNull(row) || next[row] > end;
        if (!missing[row]) {
          int stop = takesRest ? end : delimiters.find(separator, fields.data(), next[row], end);
          starts[row] = next[row];
          lengths[row] = stop - next[row];
          next[row] = stop + 1;
        }
      }
      parts.add(new BytesVector(size, fields.data(), starts, lengths, missing));
    }
    return parts;
  }

  static ArrayVector withDistinctKeys(ArrayVector maps) {
    BytesVector keys = KeyEncoding.encode(((StructVector) maps.elements()).fields().getFirst());
    BytesIndex numbers = new BytesIndex();
    // For each distinct key, the last row that had it, plus one.
    int[] seenIn = new int[keys.size()];
    int[] starts = new int[maps.size()];
    int[] lengths = new int[maps.size()];
    int[] kept = new int[keys.size()];
    int count = 0;
    for (int row = 0; row < maps.size(); row++) {
      starts[row] = count;
      for (int i = maps.starts()[row]; i < maps.starts()[row] + maps.lengths()[row]; i++) {
        int number = numbers.add(keys.data(), keys.starts()[i], keys.lengths()[i]);
        if (!keys.isNull(i) && seenIn[number] != row + 1) {
          seenIn[number] = row + 1;
          kept[count++] = i;
        }
      }
      lengths[row] = count - starts[row];
    }
    return count == keys.size()
        ? maps
        : new ArrayVector(
            maps.size(), starts, lengths, maps.elements().select(kept, count), maps.nulls());
  }
}
