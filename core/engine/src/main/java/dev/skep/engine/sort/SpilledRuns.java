package dev.skep.engine.sort;

import dev.skep.columns.memory.Reservation;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.plan.SortKey;
import dev.skep.engine.spill.HeldBatch;
import dev.skep.engine.spill.SpillFile;
import dev.skep.engine.spill.Workspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/// Sorts more rows than fit in memory. Pieces of the input are sorted and written as runs of small
/// blocks. The blocks' first rows, sorted in turn, cut the order into ranges and tell which blocks
/// each needs, so ranges are sorted independently and no merge is needed.
///
/// Rows carry their place in the input as a last column and key. So the order is stable, and no
/// number of equal keys makes a range too large.
final class SpilledRuns implements SortedRanges {
  private static final long MOST_BLOCK_BYTES = 128 << 10;
  private static final int LEAST_BLOCKS_PER_PIECE = 64;

  /// A range also loads one earlier block of each run, which should be a small part of its work.
  private static final int RANGE_BLOCKS_PER_RUN = 8;

  private final List<DataType> types;
  private final List<SortKey> keys;
  private final int width;
  private final Sorting.Groups groups;
  private final Workspace workspace;
  private final SpillFile file;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Range> ranges = new ArrayList<>();

  private record Block(int run, HeldBatch rows, Batch firstRow) {}

  /// Holds the rows up to the next range's from `first`, or from the start of its group.
  private record Range(Batch first, boolean continuesGroup, List<HeldBatch> blocks) {}

  SpilledRuns(
      List<DataType> types, List<SortKey> keys, Sorting.Groups groups, Workspace workspace) {
    this.width = types.size();
    this.types = new ArrayList<>(types);
    this.types.add(Primitive.BIGINT);
    this.keys = new ArrayList<>(keys);
    this.keys.add(new SortKey(new Expression.Column(width, Primitive.BIGINT), false, false));
    this.groups = groups;
    this.workspace = workspace;
    this.file = new SpillFile(workspace.disk(), Sorting.PURPOSE);
  }

  void sort(List<HeldBatch> input, Crew crew) {
    long pieceBytes = workspace.memory().spareBytes() / (2L * workspace.threads());
    long blockBytes = Math.clamp(pieceBytes / LEAST_BLOCKS_PER_PIECE, 1, MOST_BLOCK_BYTES);
    List<List<HeldBatch>> pieces = cut(input, pieceBytes);
    long[] firstPlaces = new long[pieces.size()];
    Arrays.setAll(
        firstPlaces,
        run -> run == 0 ? 0 : firstPlaces[run - 1] + HeldBatch.rows(pieces.get(run - 1)));
    crew.forEach(
        pieces.size(), run -> writeRun(run, pieces.get(run), firstPlaces[run], blockBytes));
    long wanted =
        blockBytes * Math.max(LEAST_BLOCKS_PER_PIECE, (long) RANGE_BLOCKS_PER_RUN * pieces.size());
    findRanges(Math.min(wanted, pieceBytes / 2), crew);
  }

  @Override
  public int count() {
    return ranges.size();
  }

  @Override
  public boolean continuesGroup(int range) {
    return ranges.get(range).continuesGroup();
  }

  @Override
  public SortedRows get(int index, Reservation memory) {
    Range range = ranges.get(index);
    if (groups.mayBeCut()) {
      memory.insistOn(bytesToSort(range.blocks()));
    } else {
      memory.resize(bytesToSort(range.blocks()));
    }
    List<Batch> batches = new ArrayList<>(HeldBatch.load(range.blocks()));
    Range next = index + 1 < ranges.size() ? ranges.get(index + 1) : null;
    if (next != null) {
      batches.add(next.first());
    }
    SortedRows sorted = sorted(batches, Crew.ALONE);
    Batch rows = new Batch(sorted.size(), sorted.rows().columns().subList(0, width));
    return new SortedRows(rows, sorted.order(), sorted.firstDifferences())
        .part(start(sorted, range), next == null ? sorted.size() : start(sorted, next));
  }

  @Override
  public void close() {
    file.close();
  }

  static long bytesToSort(List<HeldBatch> batches) {
    return HeldBatch.bytes(batches) + HeldBatch.rows(batches) * RowSorter.BYTES_PER_ROW;
  }

  private static List<List<HeldBatch>> cut(List<HeldBatch> input, long pieceBytes) {
    List<List<HeldBatch>> pieces = new ArrayList<>();
    long room = 0;
    for (HeldBatch batch : input) {
      long bytes = bytesToSort(List.of(batch));
      if (bytes > room) {
        pieces.add(new ArrayList<>());
        room = pieceBytes;
      }
      pieces.getLast().add(batch);
      room -= bytes;
    }
    return pieces;
  }

  private void writeRun(int run, List<HeldBatch> piece, long firstPlace, long blockBytes) {
    try (Reservation memory = workspace.memory().reserve(Sorting.PURPOSE)) {
      memory.insistOn(bytesToSort(piece));
      Batch rows = Batches.concatenate(types.subList(0, width), HeldBatch.load(piece), Crew.ALONE);
      List<Vector> columns = new ArrayList<>(rows.columns());
      columns.add(LongVector.of(LongStream.range(firstPlace, firstPlace + rows.size()).toArray()));
      SortedRows sorted =
          RowSorter.sort(new Batch(rows.size(), columns), keys, Long.MAX_VALUE, Crew.ALONE);
      int blockRows =
          Math.clamp(blockBytes * rows.size() / (HeldBatch.bytes(piece) + 1), 1, Batch.MAX_ROWS);
      for (int from = 0; from < sorted.size(); from += blockRows) {
        HeldBatch written =
            file.write(sorted.slice(from, Math.min(blockRows, sorted.size() - from)));
        Block block = new Block(run, written, Batches.compact(types, sorted.slice(from, 1)));
        synchronized (blocks) {
          blocks.add(block);
        }
      }
    }
  }

  private void findRanges(long rangeBytes, Crew crew) {
    SortedRows firstRows = sorted(blocks.stream().map(Block::firstRow).toList(), crew);
    Map<Integer, HeldBatch> latestOfRun = new HashMap<>();
    long room = 0;
    for (int i = 0; i < firstRows.size(); i++) {
      Block block = blocks.get(firstRows.order()[i]);
      boolean continues = i > 0 && firstRows.firstDifferences()[i] >= groups.keys();
      if (continues ? groups.mayBeCut() && room <= -rangeBytes : room <= 0) {
        ranges.add(new Range(block.firstRow(), continues, new ArrayList<>(latestOfRun.values())));
        room = rangeBytes;
      }
      ranges.getLast().blocks().add(block.rows());
      latestOfRun.put(block.run(), block.rows());
      room -= bytesToSort(List.of(block.rows()));
    }
    blocks.clear();
  }

  private SortedRows sorted(List<Batch> batches, Crew crew) {
    return RowSorter.sort(Batches.concatenate(types, batches, crew), keys, Long.MAX_VALUE, crew);
  }

  private int start(SortedRows sorted, Range range) {
    long place = range.first().column(width).getLong(0);
    long[] places = ((LongVector) sorted.rows().column(width)).values();
    int position = 0;
    while (places[sorted.order()[position]] != place) {
      position++;
    }
    while (!range.continuesGroup()
        && position > 0
        && sorted.firstDifferences()[position] >= groups.keys()) {
      position--;
    }
    return position;
  }
}
