package dev.skep.engine.pipeline;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.memory.Reservation;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.columns.vector.VectorBuilder;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps a pipeline's first rows, in order, for the pipelines that follow it.
public final class RowBuffer implements Sink {
  private final List<DataType> types;
  private final long wanted;
  private final Reservation memory;
  private final List<Unit> units = new ArrayList<>();

  /// The first unit that has not ended, and the rows before it.
  private int head;

  private long rowsBeforeHead;

  /// The first unit of which no more rows are wanted.
  private volatile int satisfiedFrom = Integer.MAX_VALUE;

  private static final class Unit {
    final List<Batch> batches = new ArrayList<>();
    long rows;
    boolean ended;
  }

  /// @param wanted the number of rows after which the pipeline may stop
  public RowBuffer(List<DataType> types, long wanted, Reservation memory) {
    this.types = types;
    this.wanted = wanted;
    this.memory = memory;
  }

  /// A copy that keeps alive no page or dictionary that its rows came from.
  public static Batch compact(List<DataType> types, Batch batch) {
    Vector[] columns = new Vector[types.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = batch.column(i).flatten();
      if (!(columns[i] instanceof LongVector || columns[i] instanceof DoubleVector)) {
        columns[i] = concatenate(types.get(i), List.of(columns[i]));
      }
    }
    return new Batch(batch.size(), List.of(columns));
  }

  /// All rows of the batches as one, with flat columns.
  public static Batch concatenate(List<DataType> types, List<Batch> batches, Crew crew) {
    long rows = 0;
    for (Batch batch : batches) {
      rows += batch.size();
    }
    int size = Capacity.grow(0, rows);
    Vector[] columns = new Vector[types.size()];
    (size > Batch.MAX_ROWS ? crew : Crew.ALONE)
        .forEach(
            columns.length,
            i -> {
              List<Vector> pieces = new ArrayList<>();
              for (Batch batch : batches) {
                pieces.add(batch.column(i).flatten());
              }
              columns[i] = concatenate(types.get(i), pieces);
            });
    return new Batch(size, List.of(columns));
  }

  private static FlatVector concatenate(DataType type, List<Vector> pieces) {
    int rows = 0;
    long bytes = 0;
    for (Vector piece : pieces) {
      rows += piece.size();
      if (piece instanceof BytesVector strings) {
        for (int row = 0; row < strings.size(); row++) {
          bytes += strings.lengths()[row];
        }
      }
    }
    VectorBuilder builder =
        type.layout() == Layout.BYTES
            ? new BytesBuilder(rows, bytes)
            : VectorBuilder.of(type, rows);
    pieces.forEach(builder::appendAll);
    return builder.build();
  }

  /// The rows from `offset` up to the wanted number.
  public synchronized List<Batch> batches(long offset) {
    List<Batch> batches = new ArrayList<>();
    long position = 0;
    for (Unit unit : units) {
      for (Batch batch : unit.batches) {
        int from = Math.clamp(offset - position, 0, batch.size());
        int to = Math.clamp(wanted - position, 0, batch.size());
        if (from < to) {
          batches.add(batch.slice(from, to - from));
        }
        position += batch.size();
      }
    }
    return batches;
  }

  /// Gives up the rows, as one batch. Their memory stays reserved.
  public synchronized Batch drain(List<Batch> appended, Crew crew) {
    List<Batch> batches = batches(0);
    batches.addAll(appended);
    units.clear();
    return concatenate(types, batches, crew);
  }

  public Source source(long offset) {
    List<Batch> batches = new ArrayList<>();
    return Source.of(
        () -> {
          if (batches.isEmpty()) {
            batches.addAll(batches(offset));
          }
          return batches.size();
        },
        unit -> List.of(batches.get(unit)).iterator());
  }

  @Override
  public Writer newWriter() {
    return new Writer() {
      @Override
      public void accept(int unit, Batch batch) {
        Batch compact = compact(types, batch);
        memory.grow(compact.retainedBytes());
        record(unit, compact);
      }

      @Override
      public void endUnit(int unit) {
        record(unit, null);
      }
    };
  }

  @Override
  public boolean isSatisfied(int unit) {
    return unit >= satisfiedFrom || wanted == 0;
  }

  @Override
  public synchronized void close() {
    units.clear();
    memory.close();
  }

  /// @param batch absent at the unit's end
  private synchronized void record(int number, @Nullable Batch batch) {
    while (units.size() <= number) {
      units.add(new Unit());
    }
    Unit unit = units.get(number);
    if (batch == null) {
      unit.ended = true;
    } else {
      unit.batches.add(batch);
      unit.rows += batch.size();
    }
    if (rowsBeforeHead + (number >= head ? unit.rows : 0) >= wanted) {
      satisfiedFrom = Math.min(satisfiedFrom, number);
    }
    while (head < units.size() && units.get(head).ended) {
      rowsBeforeHead += units.get(head++).rows;
    }
  }
}
