package dev.skep.engine.window;

import dev.skep.columns.memory.MemoryBudget;
import dev.skep.columns.memory.Reservation;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.pipeline.Batches;
import dev.skep.engine.pipeline.Crew;
import dev.skep.engine.sort.SortedRanges;
import dev.skep.functions.BoundWindow.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Reads the pieces of partitions that were cut once beforehand, to tell each its [Surroundings].
final class PieceSurvey {
  private final WindowOrder order;
  private final List<WindowColumn> calls;
  private final int reach;

  /// A piece's first and last run, of one partition or of peers.
  ///
  /// @param continues whether the first began in the piece before
  /// @param isOne whether the two are the same
  private record Ends(boolean continues, boolean isOne, Stretch head, Stretch tail) {
    static final Ends UNCUT = new Ends(false, false, Stretch.NONE, Stretch.NONE);
  }

  PieceSurvey(WindowOrder order, List<WindowColumn> calls) {
    this.order = order;
    this.calls = calls;
    this.reach = calls.stream().mapToInt(WindowColumn::reach).max().orElse(0);
  }

  List<Surroundings> survey(SortedRanges ranges, MemoryBudget budget, Crew crew) {
    int count = ranges.count();
    int[] cut =
        IntStream.range(0, count)
            .filter(
                i -> ranges.continuesGroup(i) || (i + 1 < count && ranges.continuesGroup(i + 1)))
            .toArray();
    if (cut.length == 0) {
      return Collections.nCopies(count, Surroundings.NONE);
    }
    List<Ends> partitions = new ArrayList<>(Collections.nCopies(count, Ends.UNCUT));
    List<Ends> peers = new ArrayList<>(partitions);
    crew.forEach(
        cut.length,
        i -> {
          try (Reservation memory = budget.reserve("a window")) {
            Piece piece = order.piece(ranges.get(cut[i], memory));
            boolean continues = ranges.continuesGroup(cut[i]);
            boolean peersContinue =
                continues && piece.sorted().firstDifferences()[0] >= order.keys().size();
            partitions.set(cut[i], ends(piece, piece.partitions(), continues, peersContinue));
            peers.set(cut[i], ends(piece, piece.peers(), peersContinue, peersContinue));
          }
        });
    Stretch[] partitionBefore = before(partitions);
    Stretch[] peersBefore = before(peers);
    Stretch[] peersAfter = after(peers);
    Stretch[] partitionAfter = after(partitions);
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                new Surroundings(
                    partitionBefore[i], peersBefore[i], peersAfter[i], partitionAfter[i]))
        .toList();
  }

  private Ends ends(Piece piece, Ranges runs, boolean continues, boolean peersContinue) {
    int size = piece.size();
    boolean isOne = runs.ends()[0] == size;
    Stretch head = stretch(piece, 0, runs.ends()[0], peersContinue);
    return new Ends(
        continues,
        isOne,
        head,
        isOne ? head : stretch(piece, runs.starts()[size - 1], size, false));
  }

  private Stretch stretch(Piece piece, int from, int to, boolean peersContinue) {
    long ranks =
        IntStream.range(from, to).filter(row -> piece.peers().starts()[row] == row).count()
            - (peersContinue ? 1 : 0);
    Map<Integer, Vector> totals = new HashMap<>();
    for (int i = 0; i < calls.size(); i++) {
      if (calls.get(i).total(piece, from, to) instanceof Vector total) {
        totals.put(i, total);
      }
    }
    int edge = Math.min(reach, to - from);
    return new Stretch(
        to - from, ranks, copy(piece, from, edge), copy(piece, to - edge, edge), totals);
  }

  private List<Batch> copy(Piece piece, int from, int count) {
    return count == 0
        ? List.of()
        : List.of(Batches.compact(order.types(), piece.sorted().slice(from, count)));
  }

  private Stretch[] before(List<Ends> pieces) {
    Stretch[] before = new Stretch[pieces.size()];
    Arrays.fill(before, Stretch.NONE);
    for (int i = 1; i < before.length; i++) {
      Ends previous = pieces.get(i - 1);
      if (pieces.get(i).continues()) {
        before[i] = previous.isOne() ? join(before[i - 1], previous.tail()) : previous.tail();
      }
    }
    return before;
  }

  private Stretch[] after(List<Ends> pieces) {
    Stretch[] after = new Stretch[pieces.size()];
    Arrays.fill(after, Stretch.NONE);
    for (int i = after.length - 2; i >= 0; i--) {
      Ends next = pieces.get(i + 1);
      if (next.continues()) {
        after[i] = next.isOne() ? join(next.head(), after[i + 1]) : next.head();
      }
    }
    return after;
  }

  private Stretch join(Stretch earlier, Stretch later) {
    Map<Integer, Vector> totals = new HashMap<>(earlier.totals());
    later.totals().forEach((call, total) -> totals.merge(call, total, calls.get(call)::merge));
    return new Stretch(
        earlier.rows() + later.rows(),
        earlier.ranks() + later.ranks(),
        earlier.rows() >= reach ? earlier.first() : concat(earlier.first(), later.first()),
        later.rows() >= reach ? later.last() : concat(earlier.last(), later.last()),
        totals);
  }

  private static List<Batch> concat(List<Batch> first, List<Batch> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
