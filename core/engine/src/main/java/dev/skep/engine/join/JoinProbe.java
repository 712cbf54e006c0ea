package dev.skep.engine.join;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.DictionaryVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.evaluate.DictionaryMemo;
import dev.skep.engine.evaluate.Evaluator;
import dev.skep.engine.evaluate.Selection;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.hash.KeyIndex;
import dev.skep.engine.pipeline.Operator;
import dev.skep.engine.plan.HashJoinKind;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.functions.FunctionContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Looks probe rows up in a join's table, and yields what the kind of join asks for.
final class JoinProbe implements Operator {

  private final PhysicalPlan.HashJoin plan;
  private final JoinTable table;
  private final KeyIndex.Finder finder;
  private final @Nullable Evaluator residual;
  private final DictionaryMemo<int[]> entryKeys =
      new DictionaryMemo<>(entries -> findKeys(List.of(entries), entries.size()));
  private Batch input = Batch.EMPTY;
  private @Nullable Candidates candidates;
  private boolean[] probeMatched = {};
  private boolean isLastTable;

  JoinProbe(PhysicalPlan.HashJoin plan, JoinTable table, FunctionContext context) {
    this.plan = plan;
    this.table = table;
    this.finder = table.newFinder();
    this.residual =
        plan.residual().equals(Expression.TRUE) ? null : Evaluator.of(plan.residual(), context);
  }

  @Override
  public void accept(Batch batch) {
    accept(batch, newMarks(batch), true);
  }

  /// Probes one of several tables that together hold the build side.
  ///
  /// @param matched the rows that the earlier tables matched, to which this one's are added
  /// @param isLastTable only then is it known which rows match nothing
  void accept(Batch batch, boolean[] matched, boolean isLastTable) {
    input = batch;
    candidates = null;
    probeMatched = matched;
    this.isLastTable = isLastTable;
  }

  boolean[] newMarks(Batch batch) {
    return new boolean[plan.kind() == HashJoinKind.INNER ? 0 : batch.size()];
  }

  @Override
  public @Nullable Batch poll() {
    if (input == Batch.EMPTY) {
      return null;
    }
    if (candidates == null) {
      int[] keys = findKeys();

      if (residual == null && !plan.kind().yieldsPairs()) {
        markByKey(keys);
        return release(probeRowsByMatch());
      }
      candidates = new Candidates(table, keys);
    }
    Batch output = plan.kind().yieldsPairs() ? nextPairs(candidates) : nextMarks(candidates);
    return candidates.hasNext() ? output : release(output);
  }

  private Batch release(Batch lastOutput) {
    input = Batch.EMPTY;
    return lastOutput;
  }

  private int[] findKeys() {
    List<Vector> columns = new ArrayList<>();
    plan.keys().forEach(key -> columns.add(input.column(key.probe())));
    if (columns.size() == 1
        && columns.getFirst() instanceof DictionaryVector encoded
        && entryKeys.of(encoded) instanceof int[] known) {
      return Rows.gather(known, encoded.ids(), encoded.size());
    }
    columns.replaceAll(KeyIndex::prepared);
    return findKeys(columns, input.size());
  }

  private int[] findKeys(List<Vector> columns, int size) {
    int[] keys = finder.find(new Batch(size, columns));
    for (int i = 0; i < columns.size(); i++) {
      if (!plan.keys().get(i).nullSafe()
          && Rows.nullsOf(columns.get(i)) instanceof boolean[] nulls) {
        for (int row = 0; row < keys.length; row++) {
          keys[row] = nulls[row] ? KeyIndex.ABSENT : keys[row];
        }
      }
    }
    return keys;
  }

  /// With no further condition all rows of a key match alike, so there is no need to pair them.
  private void markByKey(int[] keys) {
    if (!plan.kind().yieldsBuildRowsLast()) {
      for (int row = 0; row < keys.length; row++) {
        probeMatched[row] |= keys[row] != KeyIndex.ABSENT;
      }
      return;
    }
    boolean[] matched = table.matched();
    for (int key : keys) {
      if (key != KeyIndex.ABSENT && !matched[table.row(table.start(key))]) {
        for (int i = table.start(key); i < table.start(key + 1); i++) {
          matched[table.row(i)] = true;
        }
      }
    }
  }

  private Batch nextPairs(Candidates open) {
    int firstRow = open.firstOpenRow();
    Pairs pairs = matches(open.next());
    if (plan.kind().padsProbeRows() && isLastTable) {
      pairs = withUnmatched(pairs, firstRow, open.firstOpenRow());
    }
    return pairs.count() == 0 ? Batch.EMPTY : columnsOf(pairs).pick(plan.outputs());
  }

  private Batch nextMarks(Candidates open) {
    matches(open.next());
    if (open.hasNext() && !plan.kind().yieldsBuildRowsLast() && probeMatched[open.firstOpenRow()]) {
      open.skipOpenRow();
    }
    return open.hasNext() ? Batch.EMPTY : probeRowsByMatch();
  }

  /// Keeps the pairs that meet the further condition, and marks their rows.
  private Pairs matches(Pairs equalKeys) {
    Pairs pairs = equalKeys;
    if (residual != null && pairs.count() > 0) {
      int[] picks = new int[pairs.count()];
      pairs = pairs.select(picks, residual.select(columnsOf(pairs).all(), picks));
    }
    if (plan.kind().yieldsBuildRowsLast()) {
      boolean[] matched = table.matched();
      for (int i = 0; i < pairs.count(); i++) {
        matched[pairs.buildRows()[i]] = true;
      }
    }
    boolean isSingle = plan.kind() == HashJoinKind.SINGLE;
    for (int i = 0; probeMatched.length > 0 && i < pairs.count(); i++) {
      int row = pairs.probeRows()[i];
      if (isSingle && probeMatched[row]) {
        throw new SkepException(
            ErrorCode.INVALID_VALUE,
            "A scalar subquery gave more than one row; aggregate its rows or add a LIMIT");
      }
      probeMatched[row] = true;
    }
    return pairs;
  }

  /// Pairs the unmatched probe rows of a range with the row of NULLs, each in its place.
  private Pairs withUnmatched(Pairs pairs, int from, int to) {
    int[] probeRows = new int[pairs.count() + to - from];
    int[] buildRows = new int[probeRows.length];
    int count = 0;
    int next = 0;
    for (int row = from; row <= to; row++) {
      if (row < to && !probeMatched[row]) {
        probeRows[count] = row;
        buildRows[count++] = table.size();
      }
      for (; next < pairs.count() && pairs.probeRows()[next] == row; next++) {
        probeRows[count] = row;
        buildRows[count++] = pairs.buildRows()[next];
      }
    }
    return new Pairs(probeRows, buildRows, count);
  }

  private SideBySide columnsOf(Pairs pairs) {
    int count = pairs.count();
    Batch probe =
        table.hasUniqueKeys()
            ? Selection.ofAscending(input, pairs.probeRows(), count)
            : Selection.of(input, pairs.probeRows(), count);
    Batch build =
        table.rows().size() == 1
            ? table.rows().map(count, column -> new ConstantVector(count, column.flatten()))
            : Selection.of(table.rows(), pairs.buildRows(), count);
    return new SideBySide(probe, build);
  }

  private Batch probeRowsByMatch() {
    if (plan.kind().yieldsBuildRowsLast() || !isLastTable) {
      return Batch.EMPTY;
    }
    if (plan.kind() == HashJoinKind.MARK) {
      long[] marks = new long[input.size()];
      Arrays.setAll(marks, row -> probeMatched[row] ? 1 : 0);
      // The mark is numbered after the build side's columns, none of which can be output.
      List<Vector> rest =
          Collections.nCopies(table.rows().columns().size() + 1, LongVector.of(marks));
      return new SideBySide(input, new Batch(marks.length, rest)).pick(plan.outputs());
    }
    boolean wanted = plan.kind() == HashJoinKind.PROBE_SEMI;
    int[] rows = new int[input.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += probeMatched[row] == wanted ? 1 : 0;
    }
    return new SideBySide(Selection.ofAscending(input, rows, count), Batch.EMPTY)
        .pick(plan.outputs());
  }
}
