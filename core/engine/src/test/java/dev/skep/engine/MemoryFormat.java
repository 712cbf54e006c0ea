package dev.skep.engine;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.PhysicalPlan.JoinFilter;
import dev.skep.engine.plan.ScanColumn;
import dev.skep.engine.plan.ScanSource;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;

/// Rows in memory, read as many splits of uneven runs.
record MemoryFormat(List<DataType> types, List<List<Object>> rows, int splitRows)
    implements FileFormat {
  static PhysicalPlan.Scan scan(
      List<DataType> types, List<List<Object>> rows, JoinFilter... filters) {
    return scan(types, rows, Expression.TRUE, filters);
  }

  static PhysicalPlan.Scan scan(
      List<DataType> types, List<List<Object>> rows, Expression filter, JoinFilter... filters) {
    List<Field> schema = StructType.anonymous(types).fields();
    List<Integer> positions = IntStream.range(0, types.size()).boxed().toList();
    FileStatus file = new FileStatus(Location.parse("/rows"), rows.size(), Instant.EPOCH, "1");
    FileFormat format = new MemoryFormat(types, rows, 1 + rows.size() / 5);
    return new PhysicalPlan.Scan(
        new ScanSource(
            "rows", List.of(new ScanSource.FileGroup(format, schema, List.of(), List.of(file)))),
        positions.stream()
            .map(i -> new ScanColumn(schema.get(i).name(), types.get(i), ScanColumn.Origin.DATA, i))
            .toList(),
        filter,
        List.of(filters),
        positions);
  }

  @Override
  public List<Split> split(FileStatus file, FormatContext context) {
    return IntStream.iterate(0, start -> start < rows.size(), start -> start + splitRows)
        .mapToObj(start -> new Split(file, start, Math.min(splitRows, rows.size() - start)))
        .toList();
  }

  @Override
  public SplitReader open(Split split, ReadRequest request, FormatContext context) {
    List<List<Object>> part =
        rows.subList((int) split.start(), (int) (split.start() + split.length()));
    Random random = new Random(split.start());
    return new SplitReader() {
      private int position = request.filter().mayMatch(i -> statistics(part, i)) ? 0 : part.size();
      private Batch run;

      @Override
      public int next() {
        int count =
            Math.min(
                part.size() - position, 1 + random.nextInt(Math.min(splitRows, Batch.MAX_ROWS)));
        run = RandomRows.batch(random, types, part.subList(position, position + count));
        position += count;
        return count;
      }

      @Override
      public Vector read(int column, int[] wanted, int count) {
        return run.column(request.columns().get(column)).select(wanted, count);
      }

      @Override
      public void close() {}
    };
  }

  private ColumnStatistics statistics(List<List<Object>> part, int column) {
    List<Object> values =
        part.stream()
            .map(row -> row.get(column))
            .filter(Objects::nonNull)
            .sorted(RandomRows::compare)
            .toList();
    return values.isEmpty() || types.get(column).layout() != Layout.LONG
        ? ColumnStatistics.UNKNOWN
        : new ColumnStatistics(
            values.getFirst(),
            values.getLast(),
            OptionalLong.of(part.size() - values.size()),
            OptionalLong.empty());
  }

  @Override
  public FileStatistics statistics(
      FileStatus file, List<Field> schema, List<Integer> columns, FormatContext context) {
    return new FileStatistics(rows.size(), columns.stream().map(i -> statistics(rows, i)).toList());
  }

  @Override
  public BatchWriter create(Location file, List<Field> schema, FormatContext context) {
    throw SkepException.notSupported("Writing to memory");
  }
}
