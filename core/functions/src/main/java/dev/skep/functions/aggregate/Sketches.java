package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.Accumulator;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Keeps an object for each group, for aggregates whose state has no fixed size.
///
/// Rows whose first argument is NULL are skipped. A group that has no other gets no object, and its
/// partial result is NULL.
final class Sketches implements Accumulator {
  private static final int OBJECT_BYTES = 64;

  /// What is known of one group's values.
  interface Sketch {
    void add(FlatVector values, int row);

    /// Appends exactly one value. Like [#appendResult], it changes nothing.
    void appendState(VectorBuilder out);

    void merge(FlatVector states, int row);

    void appendResult(VectorBuilder out);

    long retainedBytes();
  }

  private final DataType result;
  private final DataType state;
  private final Supplier<Sketch> factory;
  private final UnaryOperator<FlatVector> preparation;
  private @Nullable Sketch[] sketches = {};
  private long sketchBytes;

  Sketches(DataType result, DataType state, Supplier<Sketch> factory) {
    this(result, state, factory, UnaryOperator.identity());
  }

  /// @param preparation turns a batch's first argument into the values that are added
  Sketches(
      DataType result,
      DataType state,
      Supplier<Sketch> factory,
      UnaryOperator<FlatVector> preparation) {
    this.result = result;
    this.state = state;
    this.factory = factory;
    this.preparation = preparation;
  }

  @Override
  public void ensureGroups(int groupCount) {
    if (groupCount > sketches.length) {
      sketches = Arrays.copyOf(sketches, Capacity.grow(sketches.length, groupCount));
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    FlatVector values = preparation.apply(arguments[0].flatten());
    boolean[] nulls = values.nulls();
    for (int row = 0; row < count; row++) {
      if (nulls == null || !nulls[row]) {
        Sketch sketch = sketchOf(groups[row]);
        long before = sketch.retainedBytes();
        sketch.add(values, row);
        sketchBytes += sketch.retainedBytes() - before;
      }
    }
  }

  @Override
  public void merge(int[] groups, int count, Vector states) {
    FlatVector flat = states.flatten();
    for (int row = 0; row < count; row++) {
      if (!flat.isNull(row)) {
        Sketch sketch = sketchOf(groups[row]);
        long before = sketch.retainedBytes();
        sketch.merge(flat, row);
        sketchBytes += sketch.retainedBytes() - before;
      }
    }
  }

  @Override
  public Vector state(int[] groups, int count) {
    VectorBuilder out = VectorBuilder.of(state, count);
    for (int row = 0; row < count; row++) {
      Sketch sketch = sketches[groups[row]];
      if (sketch == null) {
        out.appendNull();
      } else {
        sketch.appendState(out);
      }
    }
    return out.build();
  }

  @Override
  public Vector result(int[] groups, int count) {
    VectorBuilder out = VectorBuilder.of(result, count);
    for (int row = 0; row < count; row++) {
      Objects.requireNonNullElseGet(sketches[groups[row]], factory).appendResult(out);
    }
    return out.build();
  }

  @Override
  public long retainedBytes() {
    return sketchBytes + (long) Long.BYTES * sketches.length;
  }

  private Sketch sketchOf(int group) {
    Sketch sketch = sketches[group];
    if (sketch == null) {
      sketch = factory.get();
      sketches[group] = sketch;
      sketchBytes += OBJECT_BYTES + sketch.retainedBytes();
    }
    return sketch;
  }
}
