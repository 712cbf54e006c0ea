package dev.skep.tables.acid;

import dev.skep.columns.type.Field;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.ByteRange;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.util.Arrays;
import java.util.List;

/// The files of one folder of an insert-only table, with a `ROW__ID` that names their write. The
/// rows have no keys, so its other fields are NULL.
public record InsertOnlyFormat(FileFormat plain, long writeId) implements FileFormat {
  public static final List<Field> COLUMNS = AcidFormat.COLUMNS.subList(0, 1);

  @Override
  public List<Split> split(FileStatus file, FormatContext context) {
    return plain.split(file, context);
  }

  @Override
  public SplitReader open(Split split, ReadRequest request, FormatContext context) {
    SplitReader stored = plain.open(split, withoutKey(request), context);
    int key = request.columns().indexOf(AcidFormat.ROW_ID);
    if (key < 0) {
      return stored;
    }
    return new SplitReader() {
      @Override
      public int next() {
        return stored.next();
      }

      @Override
      public Vector read(int column, int[] rows, int count) {
        return column == key
            ? Values.toConstant(
                COLUMNS.getFirst().type(), Arrays.asList(writeId, null, null), count)
            : stored.read(column < key ? column : column - 1, rows, count);
      }

      @Override
      public void close() {
        stored.close();
      }
    };
  }

  @Override
  public List<ByteRange> ranges(Split split, ReadRequest request, FormatContext context) {
    return plain.ranges(split, withoutKey(request), context);
  }

  @Override
  public FileStatistics statistics(
      FileStatus file, List<Field> schema, List<Integer> columns, FormatContext context) {
    return plain.statistics(file, schema, columns, context);
  }

  @Override
  public BatchWriter create(Location file, List<Field> schema, FormatContext context) {
    return plain.create(file, schema, context);
  }

  @Override
  public boolean isColumnar() {
    return plain.isColumnar();
  }

  @Override
  public boolean skipsVoidFields() {
    return plain.skipsVoidFields();
  }

  private static ReadRequest withoutKey(ReadRequest request) {
    return new ReadRequest(
        request.schema(),
        request.columns().stream().filter(column -> column != AcidFormat.ROW_ID).toList(),
        request.filter());
  }
}
