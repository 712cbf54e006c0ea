package dev.skep.engine.window;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.BoundWindow.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Computes any aggregate over any frames. A short frame takes its rows; a long one takes the
/// partial results of aligned blocks, from a tree in which each block sums up sixteen smaller ones.
/// Either way it takes them in order.
///
/// Frames that only grow, as those of a running total do, form lanes. Each lane is one group of an
/// accumulator, and all lanes advance a frame at a time, so that the accumulator gets whole
/// vectors.
final class FrameAggregation {
  private static final int LEVEL_BITS = 4;
  private static final int BLOCK_MASK = (1 << LEVEL_BITS) - 1;

  /// A frame of no more pieces than this takes them one by one.
  private static final int SHORT_FRAME = 3 << LEVEL_BITS;

  /// The most frames in a lane. The square root of a batch's rows makes both lanes and steps few.
  private static final int LANE_FRAMES = 64;

  private final int[] pendingGroups = new int[Batch.MAX_ROWS];
  private final int[] pendingPieces = new int[Batch.MAX_ROWS];
  private final BoundAggregate function;
  private final Vector[] arguments;
  private final Ranges frames;
  private final boolean isPartial;

  /// The partial results of the blocks of 16, 256, 4096 … rows, made when first needed.
  private final List<Vector> levels = new ArrayList<>();

  FrameAggregation(BoundAggregate function, Vector[] arguments, Ranges frames) {
    this(function, arguments, frames, false);
  }

  private FrameAggregation(
      BoundAggregate function, Vector[] arguments, Ranges frames, boolean isPartial) {
    this.isPartial = isPartial;
    this.function = function;
    this.arguments =
        Arrays.stream(arguments).map(FrameAggregation::gathered).toArray(Vector[]::new);
    this.frames = frames;
  }

  static FrameAggregation ofPartialResults(
      BoundAggregate function, Vector[] arguments, Ranges frames) {
    return new FrameAggregation(function, arguments, frames, true);
  }

  /// The results of some rows, as one column.
  Batch compute(int from, int count) {
    int[] frameOfRow = new int[count];
    int[] starts = new int[count];
    int[] ends = new int[count];
    int distinct = 0;
    for (int i = 0; i < count; i++) {
      int start = frames.starts()[from + i];
      int end = frames.ends()[from + i];
      if (distinct == 0 || start != starts[distinct - 1] || end != ends[distinct - 1]) {
        starts[distinct] = start;
        ends[distinct++] = end;
      }
      frameOfRow[i] = distinct - 1;
    }
    Vector results = resultsOf(starts, ends, distinct);
    return new Batch(
        count,
        List.of(distinct == count ? results : DictionaryVector.wrap(results, frameOfRow, count)));
  }

  private Vector resultsOf(int[] starts, int[] ends, int count) {
    int[] firstFrames = new int[count + 1];
    int lanes = 1;
    for (int frame = 1; frame < count; frame++) {
      boolean grows = starts[frame] == starts[frame - 1] && ends[frame] > ends[frame - 1];
      if (!grows || frame - firstFrames[lanes - 1] == LANE_FRAMES) {
        firstFrames[lanes++] = frame;
      }
    }
    firstFrames[lanes] = count;
    Accumulator accumulator = newAccumulator(lanes);
    cover(
        accumulator,
        0,
        Rows.gather(starts, firstFrames, lanes),
        Rows.gather(ends, firstFrames, lanes));
    return lanes == count
        ? outcome(accumulator, Rows.range(0, count), count)
        : advance(accumulator, Arrays.copyOf(firstFrames, lanes + 1), ends);
  }

  /// Takes each lane from its first frame to its last, and gives the results of all frames.
  private Vector advance(Accumulator accumulator, int[] firstFrames, int[] ends) {
    int lanes = firstFrames.length - 1;
    int[] places = new int[firstFrames[lanes]];
    VectorBuilder results =
        VectorBuilder.of(isPartial ? function.state() : function.result(), places.length);
    int[] active = new int[lanes];
    int[] nextStarts = new int[lanes];
    int[] nextEnds = new int[lanes];
    for (int step = 0; results.size() < places.length; step++) {
      int count = 0;
      for (int lane = 0; lane < lanes; lane++) {
        int frame = firstFrames[lane] + step;
        if (frame < firstFrames[lane + 1]) {
          places[frame] = results.size() + count;
          active[count++] = lane;
          nextStarts[lane] = ends[frame];
          nextEnds[lane] = ends[Math.min(frame + 1, firstFrames[lane + 1] - 1)];
        }
      }
      results.appendAll(outcome(accumulator, active, count));
      cover(accumulator, 0, nextStarts, nextEnds);
    }
    return results.build().select(places, places.length);
  }

  /// Gives each group a range of one level's pieces: the ragged ends from this level, the rest from
  /// the next.
  private void cover(Accumulator accumulator, int level, int[] starts, int[] ends) {
    int[] firstBlocks = new int[starts.length];
    int[] endBlocks = new int[starts.length];
    int[] leftEnds = ends.clone();
    int[] rightStarts = ends.clone();
    boolean anyLong = false;
    for (int group = 0; group < starts.length; group++) {
      if (ends[group] - starts[group] > SHORT_FRAME) {
        firstBlocks[group] = (starts[group] + BLOCK_MASK) >>> LEVEL_BITS;
        endBlocks[group] = ends[group] >>> LEVEL_BITS;
        leftEnds[group] = firstBlocks[group] << LEVEL_BITS;
        rightStarts[group] = endBlocks[group] << LEVEL_BITS;
        anyLong = true;
      }
    }
    feed(accumulator, level, starts, leftEnds);
    if (anyLong) {
      cover(accumulator, level + 1, firstBlocks, endBlocks);
      feed(accumulator, level, rightStarts, ends);
    }
  }

  private void feed(Accumulator accumulator, int level, int[] starts, int[] ends) {
    Vector states = level == 0 ? null : blocks(level);
    int count = 0;
    for (int group = 0; group < starts.length; group++) {
      for (int piece = starts[group]; piece < ends[group]; piece++) {
        pendingGroups[count] = group;
        pendingPieces[count++] = piece;
        if (count == Batch.MAX_ROWS) {
          add(accumulator, states, count);
          count = 0;
        }
      }
    }
    if (count > 0) {
      add(accumulator, states, count);
    }
  }

  /// @param states of the blocks that the pending pieces are; absent if they are rows
  private void add(Accumulator accumulator, @Nullable Vector states, int count) {
    if (states != null) {
      accumulator.merge(pendingGroups, count, states.select(pendingPieces, count));
      return;
    }
    Vector[] selected = new Vector[arguments.length];
    Arrays.setAll(selected, i -> arguments[i].select(pendingPieces, count));
    accumulator.add(pendingGroups, count, selected);
  }

  private Vector blocks(int level) {
    while (levels.size() < level) {
      int count = frames.starts().length >>> (LEVEL_BITS * (levels.size() + 1));
      int[] starts = new int[count];
      int[] ends = new int[count];
      Arrays.setAll(starts, block -> block << LEVEL_BITS);
      Arrays.setAll(ends, block -> (block + 1) << LEVEL_BITS);
      Accumulator accumulator = newAccumulator(count);
      feed(accumulator, levels.size(), starts, ends);
      levels.add(accumulator.state(Rows.range(0, count), count));
    }
    return levels.get(level - 1);
  }

  private Vector outcome(Accumulator accumulator, int[] groups, int count) {
    return isPartial ? accumulator.state(groups, count) : accumulator.result(groups, count);
  }

  private Accumulator newAccumulator(int groups) {
    Accumulator accumulator = function.accumulator().get();
    accumulator.ensureGroups(groups);
    return accumulator;
  }

  /// Rows are read many times, so they are put in window order first.
  private static Vector gathered(Vector argument) {
    return argument instanceof DictionaryVector ? argument.flatten() : argument;
  }
}
