package dev.skep.formats;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.Rows;
import dev.skep.formats.orc.OrcFormat;
import dev.skep.formats.parquet.ParquetFormat;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import dev.skep.storage.local.LocalStorage;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Writes and reads whole files of boxed rows.
record TableFiles(FileFormat format, List<Field> schema) {
  private static final LocalStorage STORAGE = new LocalStorage();

  static FileFormat format(String name, Map<String, String> properties) {
    return name.equals("orc")
        ? OrcFormat.of(properties, ZoneOffset.UTC)
        : ParquetFormat.of(properties, ZoneOffset.UTC);
  }

  static FormatContext context() {
    return new FormatContext(STORAGE, new MetadataCache(1 << 20), new BadFields());
  }

  static FileStatus status(Path file) {
    return STORAGE.status(Location.of(file)).orElseThrow();
  }

  /// Every other batch comes as dictionaries over the whole column.
  void write(Path file, List<List<Object>> rows) {
    Batch all = Values.toBatch(Field.types(schema), rows);
    try (BatchWriter writer = format.create(Location.of(file), schema, context())) {
      for (int from = 0; from < all.size(); from += Batch.MAX_ROWS) {
        int[] range = Rows.range(from, Math.min(Batch.MAX_ROWS, all.size() - from));
        writer.write(
            from / Batch.MAX_ROWS % 2 == 0
                ? all.select(range, range.length)
                : all.map(
                    range.length, column -> DictionaryVector.wrap(column, range, range.length)));
      }
      writer.finish();
    }
  }

  List<List<Object>> read(Path file) {
    return read(file, StatisticsFilter.NONE, _ -> true);
  }

  /// Values are taken only once the file is closed, which shows that its vectors stay valid.
  ///
  /// @param wanted picks rows by their number among those that the filter lets through
  List<List<Object>> read(Path file, StatisticsFilter filter, IntPredicate wanted) {
    FormatContext context = context();
    List<Integer> columns = IntStream.range(0, schema.size()).boxed().toList();
    List<Batch> batches = new ArrayList<>();
    int seen = 0;
    for (Split split : format.split(status(file), context)) {
      try (SplitReader reader =
          format.open(split, new ReadRequest(schema, columns, filter), context)) {
        for (int size = reader.next(); size > 0; size = reader.next()) {
          int first = seen;
          int[] rows = IntStream.range(0, size).filter(row -> wanted.test(first + row)).toArray();
          seen += size;
          if (rows.length > 0) {
            batches.add(read(reader, schema.size(), rows));
          }
        }
      }
    }
    return rows(Field.types(schema), batches);
  }

  static Batch read(SplitReader reader, int columns, int[] rows) {
    return new Batch(
        rows.length,
        IntStream.range(0, columns).mapToObj(i -> reader.read(i, rows, rows.length)).toList());
  }

  static List<List<Object>> rows(List<DataType> types, List<Batch> batches) {
    List<List<Object>> rows = new ArrayList<>();
    for (Batch batch : batches) {
      for (int row = 0; row < batch.size(); row++) {
        rows.add(Values.getRow(types, batch.columns(), row));
      }
    }
    return rows;
  }
}
