package dev.skep.planner.estimate;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Batch;
import dev.skep.engine.plan.ScanColumn;
import dev.skep.engine.plan.ScanSource.FileGroup;
import dev.skep.formats.BadFields;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.MetadataCache;
import dev.skep.formats.sample.ColumnSample;
import dev.skep.formats.schema.StatisticsMerger;
import dev.skep.planner.logical.Plans;
import dev.skep.planner.logical.TableSource;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Parallel;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What a few of a table's files say about all of them. What is read from a file is kept in the
/// metadata cache. A file that cannot be read tells nothing; reporting it is left to the scan.
final class TableProfile {
  private static final int FILES_CONSULTED = 8;
  private static final double BYTES_PER_UNSEEN_ROW = 64;
  private static final long BYTES_PER_ENTRY = 256;

  private final List<Field> schema;
  private final List<FileGroup> groups;
  private final FormatContext formats;
  private final List<TableFile> consulted;
  private final Map<ScanColumn, ColumnEstimate> columns = new HashMap<>();
  private final double consultedRows;
  private final double rows;

  record TableFile(FileFormat format, FileStatus status) {}

  private record Summary(long rows, ColumnStatistics column) implements MetadataCache.Entry {
    @Override
    public long retainedBytes() {
      return BYTES_PER_ENTRY;
    }
  }

  TableProfile(TableSource table, FormatContext statement) {
    schema = table.dataColumns();
    groups = table.allFiles().groups();
    formats =
        new FormatContext(
            statement.files(), statement.cache(), new BadFields(), statement.buffers());
    List<TableFile> candidates = new ArrayList<>();
    double bytes = 0;
    for (FileGroup group : groups) {
      boolean isCurrent = group.schema().equals(schema);
      for (FileStatus file : group.files()) {
        bytes += (double) file.length();
        if (isCurrent && file.length() > 0) {
          candidates.add(new TableFile(group.format(), file));
        }
      }
    }
    consulted = spread(candidates, FILES_CONSULTED);
    consultedRows = summaries(List.of()).stream().mapToDouble(Summary::rows).sum();
    double consultedBytes = consulted.stream().mapToDouble(file -> file.status().length()).sum();
    rows =
        consulted.isEmpty() ? bytes / BYTES_PER_UNSEEN_ROW : consultedRows * bytes / consultedBytes;
  }

  /// At most `count` items at even distances, the first and the last among them.
  static <T> List<T> spread(List<T> items, int count) {
    return items.size() <= count
        ? items
        : IntStream.range(0, count)
            .mapToObj(i -> items.get((int) (i * (items.size() - 1L) / (count - 1))))
            .toList();
  }

  double rows() {
    return rows;
  }

  /// @param positions among the data columns
  RowSample sample(List<Integer> positions) {
    return consulted.isEmpty()
        ? RowSample.NONE
        : formats
            .cache()
            .get(
                consulted.getFirst().status(),
                RowSample.class,
                List.of(consulted, positions, Plans.map(positions, schema::get)),
                () -> RowSample.take(consulted, schema, positions, consultedRows, formats));
  }

  ColumnEstimate column(ScanColumn column) {
    return columns.computeIfAbsent(
        column,
        _ ->
            switch (column.origin()) {
              case DATA -> stored(column);
              case PARTITION -> partition(column.index());
              case FILE_NAME, ROW_OFFSET, LAYOUT -> ColumnEstimate.unknown(rows, rows);
            });
  }

  private ColumnEstimate partition(int index) {
    Set<@Nullable Object> values = new HashSet<>();
    groups.forEach(group -> values.add(group.partitionValues().get(index)));
    DoubleSummaryStatistics range =
        values.stream()
            .filter(Objects::nonNull)
            .mapToDouble(ColumnEstimate::position)
            .summaryStatistics();
    return new ColumnEstimate(
        values.size(), values.size(), rows, 0, range.getMin(), range.getMax());
  }

  private ColumnEstimate stored(ScanColumn column) {
    if (consultedRows == 0 || column.type().isNested()) {
      return ColumnEstimate.unknown(rows, rows);
    }
    StatisticsMerger merger = new StatisticsMerger(column.type());
    double richestFile = 1;
    for (Summary summary : summaries(List.of(column.index()))) {
      merger.add(summary.rows(), summary.column());
      richestFile = Math.max(richestFile, (double) summary.column().distinct().orElse(1));
    }
    ColumnStatistics merged = merger.result();
    double distinct =
        merged.distinct().isPresent()
            ? extrapolated((double) merged.distinct().getAsLong(), richestFile)
            : sampledDistinct(column.index());
    double low = ColumnEstimate.position(merged.min());
    double high = ColumnEstimate.position(merged.max());
    boolean isWhole = column.type().isIntegral() || column.type() == Primitive.DATE;
    distinct = Math.min(distinct, isWhole && high >= low ? Math.min(rows, high - low + 1) : rows);
    double nullShare = Math.min(1, (double) merged.nulls().orElse(0) / consultedRows);
    return new ColumnEstimate(distinct, distinct, rows, nullShare, low, high);
  }

  /// The files not consulted add values at the rate at which the consulted ones did.
  private double extrapolated(double distinct, double richestFile) {
    if (consulted.size() == 1 || distinct <= richestFile) {
      return distinct;
    }
    double growth = Math.log(distinct / richestFile) / Math.log(consulted.size());
    return distinct * Math.pow(rows / consultedRows, Math.min(1, growth));
  }

  private double sampledDistinct(int position) {
    List<Batch> runs = sample(List.of(position)).runs();
    if (runs.isEmpty()) {
      return rows;
    }
    Supplier<Summary> count =
        () -> {
          ColumnSample values = new ColumnSample(schema.get(position).type());
          runs.forEach(run -> values.add(run.column(0)));
          int sampled = runs.stream().mapToInt(Batch::size).sum();
          return new Summary(sampled, values.estimate(Math.max(1, rows / sampled)));
        };
    List<Object> variant = List.of(consulted, position, schema.get(position), rows);
    Summary summary =
        formats.cache().get(consulted.getFirst().status(), Summary.class, variant, count);
    return (double) summary.column().distinct().orElse(1);
  }

  /// One for each file that is consulted. Remote files are read side by side.
  private List<Summary> summaries(List<Integer> position) {
    Summary[] summaries = new Summary[consulted.size()];
    Parallel.forEach(
        IntStream.range(0, summaries.length).boxed().toList(),
        i -> consulted.get(i).status().location(),
        i -> summaries[i] = summary(consulted.get(i), position));
    return List.of(summaries);
  }

  /// @param position of one data column, or none to count the rows alone
  private Summary summary(TableFile file, List<Integer> position) {
    List<Object> variant = List.of(file.format(), position, Plans.map(position, schema::get));
    try {
      return formats.cache().get(file.status(), Summary.class, variant, () -> read(file, position));
    } catch (SkepException _) {
      long guess = Math.round((double) file.status().length() / BYTES_PER_UNSEEN_ROW);
      return new Summary(guess, ColumnStatistics.UNKNOWN);
    }
  }

  private Summary read(TableFile file, List<Integer> position) {
    FileStatistics found = file.format().statistics(file.status(), schema, position, formats);
    return new Summary(
        found.rows(), position.isEmpty() ? ColumnStatistics.UNKNOWN : found.columns().getFirst());
  }
}
