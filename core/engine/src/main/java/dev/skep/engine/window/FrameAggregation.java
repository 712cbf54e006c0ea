package dev.skep.engine.window;

import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.BoundWindow.Ranges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Computes any aggregate over any frames. Each distinct frame is a group. A short one takes its
/// rows; a long one takes the partial results of aligned blocks, from a tree in which each block
/// sums up sixteen smaller ones. Either way it takes them in order.
final class FrameAggregation {
  private static final int LEVEL_BITS = 4;
  private static final int BLOCK_MASK = (1 << LEVEL_BITS) - 1;

  /// A frame of no more pieces than this takes them one by one.
  private static final int SHORT_FRAME = 3 << LEVEL_BITS;

  private final BoundAggregate function;
  private final Vector[] arguments;
  private final Ranges frames;

  /// The partial results of the blocks of 16, 256, 4096 … rows, made when first needed.
  private final List<Vector> levels = new ArrayList<>();

  FrameAggregation(BoundAggregate function, Vector[] arguments, Ranges frames) {
    this.function = function;
    this.arguments =
        Arrays.stream(arguments).map(FrameAggregation::gathered).toArray(Vector[]::new);
    this.frames = frames;
  }

  /// The results of some rows, as one column.
  Batch compute(int from, int count) {
    int[] groupOfRow = new int[count];
    int[] starts = new int[count];
    int[] ends = new int[count];
    int groups = 0;
    for (int i = 0; i < count; i++) {
      int start = frames.starts()[from + i];
      int end = frames.ends()[from + i];
      if (groups == 0 || start != starts[groups - 1] || end != ends[groups - 1]) {
        starts[groups] = start;
        ends[groups++] = end;
      }
      groupOfRow[i] = groups - 1;
    }
    Accumulator accumulator = newAccumulator(groups);
    cover(accumulator, 0, Arrays.copyOf(starts, groups), Arrays.copyOf(ends, groups));
    Vector results = accumulator.result(Rows.range(0, groups), groups);
    return new Batch(
        count,
        List.of(groups == count ? results : DictionaryVector.wrap(results, groupOfRow, count)));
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
    int[] groups = new int[Batch.MAX_ROWS];
    int[] pieces = new int[Batch.MAX_ROWS];
    int count = 0;
    for (int group = 0; group < starts.length; group++) {
      for (int piece = starts[group]; piece < ends[group]; piece++) {
        groups[count] = group;
        pieces[count++] = piece;
        if (count == Batch.MAX_ROWS) {
          add(accumulator, level, groups, pieces, count);
          count = 0;
        }
      }
    }
    if (count > 0) {
      add(accumulator, level, groups, pieces, count);
    }
  }

  private void add(Accumulator accumulator, int level, int[] groups, int[] pieces, int count) {
    if (level > 0) {
      accumulator.merge(groups, count, blocks(level).select(pieces, count));
      return;
    }
    Vector[] selected = new Vector[arguments.length];
    Arrays.setAll(selected, i -> arguments[i].select(pieces, count));
    accumulator.add(groups, count, selected);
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
