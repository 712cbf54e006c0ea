package dev.skep.functions.aggregate;

import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.INT;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.StructType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.StructBuilder;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.aggregate.Sketches.Sketch;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/// Summarises a group's values in a bounded number of [Bins], for `histogram_numeric` and
/// `percentile_approx`.
final class Histogram implements Sketch {
  private static final int DEFAULT_BINS = 10_000;
  private static final int MOST_BINS = 1_000_000;
  private static final DataType RESULT =
      new ArrayType(new StructType(List.of(new Field("x", DOUBLE), new Field("y", DOUBLE))));
  private static final DataType STATE =
      StructType.anonymous(List.of(new ArrayType(DOUBLE), new ArrayType(DOUBLE)));

  /// Values wait until they are this many times the bins, so that each costs little to add.
  private static final int WAITING_PER_BIN = 2;

  private final DoubleList waiting = new DoubleList();
  private final int limit;
  private final BiConsumer<Bins, VectorBuilder> answer;
  private Bins bins = Bins.EMPTY;

  private Histogram(int limit, BiConsumer<Bins, VectorBuilder> answer) {
    this.limit = limit;
    this.answer = answer;
  }

  static BoundAggregate bindBins(CallSite call) {
    Parameters.of(call, 2, BasicAggregates::measure, Parameters::integral);
    return bind(List.of(DOUBLE, INT), RESULT, limit(call, 1), Histogram::appendBins);
  }

  static BoundAggregate bindPercentile(CallSite call) {
    List<DataType> parameters =
        Parameters.of(call, 2, BasicAggregates::measure, Parameters::any, Parameters::integral);
    Fractions fractions = Fractions.of(call, false);
    int limit = call.arity() == 3 ? limit(call, 2) : DEFAULT_BINS;
    return bind(
        parameters,
        fractions.resultType(),
        limit,
        (bins, out) -> fractions.append(bins::percentile, out));
  }

  private static BoundAggregate bind(
      List<DataType> parameters,
      DataType result,
      int limit,
      BiConsumer<Bins, VectorBuilder> answer) {
    return new BoundAggregate(
        parameters,
        result,
        STATE,
        false,
        () -> new Sketches(result, STATE, () -> new Histogram(limit, answer)));
  }

  private static int limit(CallSite call, int index) {
    return Parameters.constantBetween(call, index, 2, MOST_BINS);
  }

  private static void appendBins(Bins bins, VectorBuilder out) {
    Values.append(
        RESULT,
        IntStream.range(0, bins.size())
            .mapToObj(bin -> List.of(bins.centres()[bin], bins.heights()[bin]))
            .toList(),
        out);
  }

  @Override
  public void add(FlatVector values, int row) {
    waiting.add(((DoubleVector) values).values()[row]);
    if (waiting.size() >= WAITING_PER_BIN * limit) {
      bins = bins.plus(Bins.ofValues(waiting.toArray()), limit, limit / 2);
      waiting.clear();
    }
  }

  private Bins current() {
    return bins.plus(Bins.ofValues(waiting.toArray()), limit, 0);
  }

  @Override
  public void appendState(VectorBuilder out) {
    Bins current = current();
    StructBuilder state = (StructBuilder) out;
    Inputs.appendArray(current.centres(), current.size(), state.field(0));
    Inputs.appendArray(current.heights(), current.size(), state.field(1));
    state.endValue();
  }

  @Override
  public void merge(FlatVector states, int row) {
    double[] centres = Inputs.array(Inputs.field(states, 0), row);
    bins =
        bins.plus(
            new Bins(centres.length, centres, Inputs.array(Inputs.field(states, 1), row)),
            limit,
            0);
  }

  @Override
  public void appendResult(VectorBuilder out) {
    Bins current = current();
    if (current.size() == 0) {
      out.appendNull();
    } else {
      answer.accept(current, out);
    }
  }

  @Override
  public long retainedBytes() {
    return waiting.retainedBytes() + 2L * Double.BYTES * bins.size();
  }
}
