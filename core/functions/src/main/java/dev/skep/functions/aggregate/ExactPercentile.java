package dev.skep.functions.aggregate;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.aggregate.Sketches.Sketch;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// Keeps all of a group's values.
final class ExactPercentile implements Sketch {
  private final DoubleList values = new DoubleList();
  private final Fractions fractions;
  private final boolean interpolates;

  private ExactPercentile(Fractions fractions, boolean interpolates) {
    this.fractions = fractions;
    this.interpolates = interpolates;
  }

  static BoundAggregate bind(CallSite call, Parameters.Rule input, boolean interpolates) {
    List<DataType> parameters = Parameters.of(call, 2, input, Parameters::any);
    Fractions fractions = Fractions.of(call, true);
    DataType result = fractions.resultType();
    DataType state = new ArrayType(Primitive.DOUBLE);
    return new BoundAggregate(
        parameters,
        result,
        state,
        false,
        () -> new Sketches(result, state, () -> new ExactPercentile(fractions, interpolates)));
  }

  @Override
  public void add(FlatVector column, int row) {
    values.add(
        column instanceof LongVector integers
            ? (double) integers.values()[row]
            : ((DoubleVector) column).values()[row]);
  }

  @Override
  public void appendState(VectorBuilder out) {
    values.appendTo(out);
  }

  @Override
  public void merge(FlatVector states, int row) {
    values.addAll((ArrayVector) states, row);
  }

  @Override
  public void appendResult(VectorBuilder out) {
    if (values.size() == 0) {
      out.appendNull();
    } else {
      RankedValues ranked = new RankedValues(values.toArray());
      fractions.append(
          fraction -> interpolates ? continuous(ranked, fraction) : discrete(ranked, fraction),
          out);
    }
  }

  private double continuous(RankedValues ranked, double fraction) {
    double position = fraction * (values.size() - 1);
    int rank = (int) position;
    double lower = ranked.at(rank);
    double higher = position == rank ? lower : ranked.after(rank);
    return lower == higher ? lower : (rank + 1 - position) * lower + (position - rank) * higher;
  }

  /// Hive takes the upper of the two values that the continuous percentile lies between.
  private double discrete(RankedValues ranked, double fraction) {
    return ranked.at((int) Math.ceil(fraction * (values.size() - 1)));
  }

  @Override
  public long retainedBytes() {
    return values.retainedBytes();
  }
}
