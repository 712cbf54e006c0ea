package dev.skep.engine.scan;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.ExecutionContext;
import dev.skep.engine.cache.CachedReader;
import dev.skep.engine.cache.ColumnCache;
import dev.skep.engine.join.KeyFilter;
import dev.skep.engine.pipeline.Source;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.ScanColumn;
import dev.skep.engine.plan.ScanSource;
import dev.skep.engine.spill.Workspace;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.remote.Lookahead;
import dev.skep.storage.Background;
import dev.skep.storage.FileStatus;
import java.io.Reader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The source of a scan. Its units are the splits of its files; one that is in the cache makes
/// several, and so do the last, for workers that would have none. Those of remote files are found
/// and fetched ahead of their readers.
public final class TableScan implements Source {
  /// Smaller tables keep their order, which settles ties.
  private static final long LEAST_BYTES_BACKWARDS = 32 << 20;

  private final PhysicalPlan.Scan plan;
  private final List<ColumnFilter> joinFilters;
  private final @Nullable ScanCutoff top;

  private final ExecutionContext context;
  private final int threads;
  private final long bytes;
  private final boolean readsRemoteFiles;
  private final Lookahead remote;
  private final SplitQueue splits;

  /// Those that are not opened yet, by number.
  private final Map<Integer, Unit> units = new HashMap<>();

  private int unitCount;

  private final AtomicLong bytesBegun = new AtomicLong();

  /// @param position in the scan's columns
  /// @param keys ready by the time that the scan starts
  public record ColumnFilter(int position, Supplier<KeyFilter> keys) {}

  private record Unit(
      ScanSource.FileGroup group,
      Split split,
      Supplier<SplitReader> reader,
      Lookahead.@Nullable Fetch fetch) {}

  public TableScan(
      PhysicalPlan.Scan plan,
      List<ColumnFilter> joinFilters,
      @Nullable ScanCutoff top,
      ExecutionContext context,
      Workspace workspace) {
    this.top = top;
    this.plan = plan;
    this.joinFilters = joinFilters;
    this.context = context;
    readsRemoteFiles = plan.source().files().stream().anyMatch(file -> !file.location().isLocal());
    remote = new Lookahead(context.formats(), workspace.memory());
    threads = workspace.threads();
    bytes = plan.source().files().stream().mapToLong(FileStatus::length).sum();
    // Later rows tend to have higher dates and numbers, so a descending top-N meets its rows sooner
    // from the end.
    boolean backwards = top != null && top.cutoff().isDescending() && bytes > LEAST_BYTES_BACKWARDS;
    splits =
        new SplitQueue(
            plan.source(),
            group -> isRuledOut(plan, joinFilters, group),
            backwards,
            context.formats(),
            remote);
  }

  @Override
  public synchronized boolean pause(int unit, Runnable resume) {
    if (!readsRemoteFiles) {
      return false;
    }
    CompletableFuture<?> awaited = null;
    while (unitCount - unit < SplitQueue.lead(unit)) {
      awaited = splits.pending();
      if (awaited != null || !addNextSplit()) {
        break;
      }
    }
    if (units.get(unit) instanceof Unit known) {
      awaited = known.fetch() instanceof Lookahead.Fetch fetch ? fetch.demand() : null;
      if (awaited != null && awaited.isDone()) {
        return false;
      }
    }
    if (awaited == null) {
      return false;
    }
    // On a thread of its own, which holds none of the scan's locks.
    var _ = awaited.whenCompleteAsync((_, _) -> resume.run(), Background.THREADS);
    return true;
  }

  @Override
  public synchronized boolean hasUnit(int unit) {
    while (unit >= unitCount) {
      if (!addNextSplit()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public double share() {
    return Math.min(1, (double) bytesBegun.get() / Math.max(1, bytes));
  }

  @Override
  public void release() {
    remote.close();
  }

  @Override
  public Reader newReader() {
    ScanFilter filter = new ScanFilter(plan, joinFilters, top, context.functions());
    SplitColumns run = new SplitColumns(plan.columns(), context.functions());
    return new Reader() {
      private Lookahead.@Nullable Fetch fetch;

      @Override
      public void open(int index) {
        close();
        Unit unit = take(index);
        fetch = unit.fetch();
        run.open(unit.group(), unit.split(), unit.reader().get());
      }

      @Override
      public @Nullable Batch next() {
        if (!run.nextRun()) {
          return null;
        }
        filter.apply(run);
        if (run.rowCount() == 0) {
          return Batch.EMPTY;
        }
        Vector[] outputs = new Vector[plan.outputs().size()];
        for (int i = 0; i < outputs.length; i++) {
          outputs[i] = run.keep(plan.outputs().get(i));
        }
        return new Batch(run.rowCount(), Arrays.asList(outputs));
      }

      @Override
      public void close() {
        run.close();
        if (fetch != null) {
          fetch.close();
          fetch = null;
        }
      }
    };
  }

  private boolean addNextSplit() {
    if (!(splits.next() instanceof SplitQueue.Entry(ScanSource.FileGroup files, Split split))) {
      return false;
    }
    bytesBegun.addAndGet(split.length());
    ReadRequest request =
        SplitColumns.request(plan.columns(), files, statistics -> mayMatch(files, statistics));
    ColumnCache cache = context.columns();
    if (cache.find(files.format(), split, request, context.formats())
        instanceof CachedReader cached) {
      for (CachedReader piece : splits.inOrder(cached.pieces())) {
        units.put(unitCount++, new Unit(files, split, () -> piece, null));
      }
    } else if (!readsRemoteFiles && piecesFor(split) > 1) {
      for (Supplier<SplitReader> piece :
          splits.inOrder(
              cache.divide(files.format(), split, request, context.formats(), piecesFor(split)))) {
        units.put(unitCount++, new Unit(files, split, piece, null));
      }
    } else {
      Lookahead.Fetch fetch =
          split.file().location().isLocal() ? null : remote.add(files.format(), split, request);
      Supplier<SplitReader> reader =
          () ->
              cache.open(
                  files.format(),
                  split,
                  request,
                  fetch == null ? context.formats() : fetch.context());
      units.put(unitCount++, new Unit(files, split, reader, fetch));
    }
    return true;
  }

  /// The fewer splits of this size are left, the more pieces, so that the workers end together.
  private int piecesFor(Split split) {
    long left = 1 + Math.round((double) (bytes - bytesBegun.get()) / Math.max(1, split.length()));
    return left <= threads / 2 ? (int) (2L * threads / Math.max(1, left)) : 1;
  }

  private synchronized Unit take(int index) {
    return requireNonNull(units.remove(index));
  }

  /// Whether the joins' filters leave no row of a partition.
  public static boolean isRuledOut(
      PhysicalPlan.Scan plan, List<ColumnFilter> joinFilters, ScanSource.FileGroup candidate) {
    for (ColumnFilter filter : joinFilters) {
      KeyFilter keys = filter.keys().get();
      ScanColumn column = plan.columns().get(filter.position());
      if (keys.isEmpty()
          || (column.origin() == ScanColumn.Origin.PARTITION
              && !keys.mayContain(candidate.partitionValues().get(column.index())))) {
        return true;
      }
    }
    return false;
  }

  private boolean mayMatch(ScanSource.FileGroup files, IntFunction<ColumnStatistics> bySchema) {
    IntFunction<ColumnStatistics> byPosition =
        position -> {
          ScanColumn column = plan.columns().get(position);
          return SplitColumns.isStored(column, files)
                  && files.schema().get(column.index()).type().equals(column.type())
              ? bySchema.apply(column.index())
              : ColumnStatistics.UNKNOWN;
        };
    for (ColumnFilter filter : joinFilters) {
      if (!filter.keys().get().mayOverlap(byPosition.apply(filter.position()))) {
        return false;
      }
    }
    return RangePruning.mayBeTrue(plan.filter(), byPosition)
        && (top == null
            || RangePruning.mayBeTrue(top.cutoff().condition(top.position()), byPosition));
  }
}
