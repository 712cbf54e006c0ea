package dev.skep.engine.cache;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.error.StopSignal;
import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.type.Field;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.BadFields;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.StatisticsFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Decoded columns of the splits that are scanned again and again, shared by all statements.
///
/// The key holds the file's version and everything that decides how it is read, so an entry is
/// never stale. A column is taken in only after a scan has read it to its end, so single queries,
/// LIMITs and pruned splits pay nothing. The cache lives in the memory that queries leave free.
public final class ColumnCache {
  /// How many scans a column must have had, while there is room and when it would push others out.
  private static final int SCANS_WITH_ROOM = 1;

  private static final int SCANS_WHEN_FULL = 8;

  /// A split is read whole before its first row is passed on, so it must be small beside the cache.
  private static final int LEAST_SPLITS = 8;

  private static final int MOST_COUNTED_COLUMNS = 100_000;
  private static final int BYTES_PER_WEIGHT = 256;

  private final long maxBytes;
  private final MemoryBudget budget;
  private final Cache<Key, CachedColumn> columns;
  private final Policy.Eviction<Key, CachedColumn> eviction;
  private final Cache<Key, Integer> scans =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(MOST_COUNTED_COLUMNS).build();

  private record Key(
      int column, Split split, String credentials, FileFormat format, List<Field> schema) {
    /// Leaves out what is costly to hash and seldom differs.
    @Override
    public int hashCode() {
      return 31 * split.hashCode() + column;
    }
  }

  /// @param maxBytes zero turns it off
  public ColumnCache(long maxBytes, MemoryBudget budget) {
    this.maxBytes = maxBytes;
    this.budget = budget;
    columns =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(0)
            .<Key, CachedColumn>weigher(
                (_, column) -> Math.toIntExact(Math.ceilDiv(column.bytes(), BYTES_PER_WEIGHT)))
            .build();
    eviction = columns.policy().eviction().orElseThrow();
  }

  /// As `FileFormat.open`.
  public SplitReader open(
      FileFormat format, Split split, ReadRequest request, FormatContext context) {
    List<Key> keys = keys(format, split, request, context);
    Map<Key, CachedColumn> found = new HashMap<>(columns.getAllPresent(keys));
    List<Key> missing = keys.stream().filter(key -> !found.containsKey(key)).toList();
    if (!missing.isEmpty() && deserveRoom(missing, split)) {
      found.putAll(load(missing, context));
    }
    if (reader(request, keys, found::get) instanceof CachedReader cached) {
      return cached;
    }
    SplitReader reader = format.open(split, request, context);
    return missing.isEmpty() ? reader : counting(reader, missing);
  }

  /// As `FileFormat.divide`. A split that is about to be taken in stays whole.
  public List<Supplier<SplitReader>> divide(
      FileFormat format, Split split, ReadRequest request, FormatContext context, int most) {
    List<Key> missing =
        keys(format, split, request, context).stream()
            .filter(key -> columns.getIfPresent(key) == null)
            .toList();
    if (!missing.isEmpty() && deserveRoom(missing, split)) {
      return List.of(() -> open(format, split, request, context));
    }
    List<Supplier<SplitReader>> pieces =
        new ArrayList<>(format.divide(split, request, context, most));
    Supplier<SplitReader> last = pieces.removeLast();
    pieces.add(() -> counting(last.get(), missing));
    return pieces;
  }

  /// Like [#open], but absent unless the cache has all the columns now.
  public @Nullable CachedReader find(
      FileFormat format, Split split, ReadRequest request, FormatContext context) {
    return reader(request, keys(format, split, request, context), columns::getIfPresent);
  }

  public long usedBytes() {
    return eviction.weightedSize().orElseThrow() * BYTES_PER_WEIGHT;
  }

  /// None if the split is not one to cache.
  private List<Key> keys(
      FileFormat format, Split split, ReadRequest request, FormatContext context) {
    if (split.length() >= maxBytes / LEAST_SPLITS
        || !request.isOnlyData()
        || !split.file().isSettled()) {
      return List.of();
    }
    String credentials = context.files().credentials(split.file().location());
    List<Key> keys = new ArrayList<>();
    for (int column : request.columns()) {
      keys.add(new Key(column, split, credentials, format, request.schema()));
    }
    return keys;
  }

  private long room() {
    return Math.min(maxBytes, budget.idleBytes());
  }

  private boolean deserveRoom(List<Key> keys, Split split) {
    long room = room();
    int wanted = usedBytes() + split.length() <= room ? SCANS_WITH_ROOM : SCANS_WHEN_FULL;
    return split.length() < room / LEAST_SPLITS
        && keys.stream().allMatch(key -> scans.asMap().getOrDefault(key, 0) >= wanted);
  }

  /// Gives nothing if reading has anything to tell the user, which only a plain scan can do.
  private Map<Key, CachedColumn> load(List<Key> keys, FormatContext statement) {
    scans.invalidateAll(keys);
    Key any = keys.getFirst();
    FormatContext context = statement.withBadFields(new BadFields());
    ReadRequest request =
        new ReadRequest(
            any.schema(), keys.stream().map(Key::column).toList(), StatisticsFilter.NONE);
    List<ColumnPacker> packers =
        keys.stream().map(key -> new ColumnPacker(any.schema().get(key.column()).type())).toList();
    int[] all = Rows.range(0, Batch.MAX_ROWS);
    try (SplitReader reader = any.format().open(any.split(), request, context)) {
      long bytes = 0;
      for (int rows = reader.next(); rows > 0; rows = reader.next()) {
        StopSignal.check();
        for (int i = 0; i < packers.size(); i++) {
          bytes += packers.get(i).add(reader.read(i, all, rows));
        }
        if (bytes > room() / LEAST_SPLITS || !context.badFields().isEmpty()) {
          return refuse(keys);
        }
      }
    } catch (SkepException _) {
      // The fault may lie in rows that the scan would skip. If not, the scan meets it too.
      return refuse(keys);
    }
    if (!context.badFields().isEmpty()) {
      return refuse(keys);
    }
    Map<Key, CachedColumn> loaded = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      loaded.put(keys.get(i), packers.get(i).build());
    }
    store(loaded);
    return loaded;
  }

  private Map<Key, CachedColumn> refuse(List<Key> keys) {
    keys.forEach(key -> scans.put(key, -SCANS_WHEN_FULL));
    return Map.of();
  }

  private synchronized void store(Map<Key, CachedColumn> loaded) {
    eviction.setMaximum(room() / BYTES_PER_WEIGHT);
    columns.putAll(loaded);
    columns.cleanUp();
    budget.lend(usedBytes(), this::shrink);
  }

  private synchronized void shrink() {
    eviction.setMaximum(room() / BYTES_PER_WEIGHT * 7 / 8);
    columns.cleanUp();
    budget.lend(usedBytes(), this::shrink);
  }

  private static @Nullable CachedReader reader(
      ReadRequest request, List<Key> keys, Function<Key, @Nullable CachedColumn> lookUp) {
    List<CachedColumn> found = new ArrayList<>();
    for (Key key : keys) {
      if (!(lookUp.apply(key) instanceof CachedColumn column)
          || !(found.isEmpty()
              || Arrays.equals(column.runLengths(), found.getFirst().runLengths()))) {
        return null;
      }
      found.add(column);
    }
    return found.isEmpty() ? null : CachedReader.of(request, found);
  }

  private SplitReader counting(SplitReader reader, List<Key> keys) {
    return new SplitReader() {
      private boolean hadRows;

      @Override
      public int next() {
        int rows = reader.next();
        if (rows == 0 && hadRows) {
          keys.forEach(key -> scans.asMap().merge(key, 1, Integer::sum));
        }
        hadRows = rows > 0;
        return rows;
      }

      @Override
      public Vector read(int column, int[] rows, int count) {
        return reader.read(column, rows, count);
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }
}
