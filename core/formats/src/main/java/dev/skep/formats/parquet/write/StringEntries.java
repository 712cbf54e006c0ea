package dev.skep.formats.parquet.write;

import dev.skep.columns.value.BytesIndex;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;

final class StringEntries implements DictionaryEntries {
  private final BytesIndex index = new BytesIndex();
  private long plainBytes;

  @Override
  public void number(FlatVector values, int[] ids, int first) {
    BytesVector strings = (BytesVector) values;
    byte[] data = strings.data();
    int[] starts = strings.starts();
    int[] lengths = strings.lengths();
    for (int row = 0; row < strings.size(); row++) {
      int known = index.size();
      int id = index.add(data, starts[row], lengths[row]);
      if (id == known) {
        plainBytes += Integer.BYTES + lengths[row];
      }
      ids[first + row] = id;
    }
  }

  @Override
  public int size() {
    return index.size();
  }

  @Override
  public FlatVector values() {
    return index.select(Rows.range(0, size()), size());
  }

  @Override
  public long plainBytes() {
    return plainBytes;
  }

  @Override
  public long retainedBytes() {
    return index.retainedBytes();
  }
}
