package dev.skep.engine.scan;

import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.ExecutionContext;
import dev.skep.engine.plan.ScanColumn;
import dev.skep.engine.plan.ScanSource;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.StatisticsFilter;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.kernel.Kernel;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A scan's columns in one split, a run of rows at a time. A column is decoded when it is first
/// used, and then only for the rows that the filter has kept so far.
final class SplitColumns extends AbstractList<Vector> implements AutoCloseable {
  private static final int[] ALL_ROWS = Rows.range(0, Batch.MAX_ROWS);

  private final SplitReader reader;
  private final List<Supplier<Vector>> loaders = new ArrayList<>();
  private final @Nullable Vector[] loaded;

  /// For each loaded column, how many of the narrowings it reflects.
  private final int[] narrowedBy;

  private final List<Narrowing> narrowings = new ArrayList<>();
  private int[] rows = ALL_ROWS;
  private int rowCount;

  private record Narrowing(int[] picks, int count) {}

  SplitColumns(
      List<ScanColumn> columns,
      ScanSource.FileGroup group,
      Split split,
      StatisticsFilter filter,
      ExecutionContext context) {
    List<Integer> requested = new ArrayList<>();
    for (ScanColumn column : columns) {
      DataType type = column.type();
      loaders.add(
          switch (column.origin()) {
            case PARTITION -> constant(type, group.partitionValues().get(column.index()));
            case FILE_NAME -> constant(type, split.file().location().toString());
            case ROW_OFFSET -> stored(ReadRequest.ROW_OFFSET, requested);
            case DATA ->
                isStored(column, group)
                    ? cast(
                        stored(column.index(), requested),
                        group.schema().get(column.index()).type(),
                        type,
                        context.functions())
                    : constant(type, null);
          });
    }
    loaded = new Vector[columns.size()];
    narrowedBy = new int[columns.size()];
    reader =
        context
            .columns()
            .open(
                group.format(),
                split,
                new ReadRequest(group.schema(), requested, filter),
                context.formats());
  }

  static boolean isStored(ScanColumn column, ScanSource.FileGroup group) {
    return column.origin() == ScanColumn.Origin.DATA && column.index() < group.schema().size();
  }

  boolean nextRun() {
    Arrays.fill(loaded, null);
    narrowings.clear();
    rows = ALL_ROWS;
    rowCount = reader.next();
    return rowCount > 0;
  }

  int rowCount() {
    return rowCount;
  }

  /// Keeps only some of the present rows. Takes over `picks`.
  void narrow(int[] picks, int count) {
    rows = narrowings.isEmpty() ? picks : Rows.gather(rows, picks, count);
    rowCount = count;
    narrowings.add(new Narrowing(picks, count));
  }

  @Override
  public Vector get(int position) {
    Vector column = loaded[position];
    if (column == null) {
      column = loaders.get(position).get();
    } else {
      for (int i = narrowedBy[position]; i < narrowings.size(); i++) {
        column = column.select(narrowings.get(i).picks(), narrowings.get(i).count());
      }
    }
    loaded[position] = column;
    narrowedBy[position] = narrowings.size();
    return column;
  }

  @Override
  public int size() {
    return loaded.length;
  }

  @Override
  public void close() {
    reader.close();
  }

  private Supplier<Vector> constant(DataType type, @Nullable Object value) {
    FlatVector base = Values.toConstant(type, value, 1).base();
    return () -> new ConstantVector(rowCount, base);
  }

  private Supplier<Vector> stored(int schemaPosition, List<Integer> requested) {
    int position = requested.size();
    requested.add(schemaPosition);
    return () -> reader.read(position, rows, rowCount);
  }

  private Supplier<Vector> cast(
      Supplier<Vector> loader, DataType from, DataType to, FunctionContext functions) {
    if (from.equals(to)) {
      return loader;
    }
    Kernel kernel = Casts.kernel(from, to, functions);
    return () -> kernel.apply(new Vector[] {loader.get()}, rowCount);
  }
}
