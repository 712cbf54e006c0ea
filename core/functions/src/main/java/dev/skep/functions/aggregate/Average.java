package dev.skep.functions.aggregate;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.DoubleBuilder;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.decimal.DecimalRegister;
import dev.skep.functions.decimal.Decimals;
import dev.skep.functions.typing.Coercions;
import java.util.List;

/// A [Total] divided by its count. The partial result is the two of them.
final class Average implements Accumulator {
  private static final int EXTRA_SCALE = 4;

  private final Total total;
  private final DataType input;

  private Average(DataType input) {
    this.total = input == Primitive.DOUBLE ? new DoubleTotal() : new ExactTotal(sumType(input));
    this.input = input;
  }

  /// @param input DOUBLE, an integer or a decimal
  static BoundAggregate bind(DataType input) {
    DataType state = StructType.anonymous(List.of(sumType(input), Primitive.BIGINT));
    return new BoundAggregate(
        List.of(input), resultType(input), state, false, () -> new Average(input));
  }

  private static DataType sumType(DataType input) {
    return input == Primitive.DOUBLE
        ? input
        : new DecimalType(DecimalType.MAX_PRECISION, Coercions.asDecimal(input).scale());
  }

  private static DataType resultType(DataType input) {
    if (input instanceof DecimalType(int precision, int scale)) {
      int extra = Math.min(EXTRA_SCALE, DecimalType.MAX_PRECISION - precision);
      return new DecimalType(precision + extra, scale + extra);
    }
    return Primitive.DOUBLE;
  }

  @Override
  public void ensureGroups(int groupCount) {
    total.ensureGroups(groupCount);
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    total.add(groups, count, arguments);
  }

  @Override
  public void addToFirst(int count, Vector[] arguments) {
    total.addToFirst(count, arguments);
  }

  @Override
  public Vector state(int[] groups, int count) {
    long[] terms = new long[count];
    for (int row = 0; row < count; row++) {
      terms[row] = total.terms(groups[row]);
    }
    return new StructVector(
        count, List.of(total.state(groups, count), new LongVector(count, terms, null)), null);
  }

  @Override
  public void merge(int[] groups, int count, Vector states) {
    FlatVector flat = states.flatten();
    total.merge(groups, count, Inputs.field(flat, 0));
    long[] terms = Inputs.longs(Inputs.field(flat, 1).flatten());
    for (int row = 0; row < count; row++) {
      // Merging counted each partial sum as one term.
      total.addTerms(groups[row], Math.max(terms[row] - 1, 0));
    }
  }

  @Override
  public Vector result(int[] groups, int count) {
    if (input instanceof DecimalType from && resultType(input) instanceof DecimalType to) {
      return decimals((ExactTotal) total, groups, count, to.scale() - from.scale(), to.precision());
    }
    DoubleBuilder out = new DoubleBuilder(count);
    for (int row = 0; row < count; row++) {
      int group = groups[row];
      if (total.terms(group) == 0) {
        out.appendNull();
      } else {
        double sum =
            total instanceof ExactTotal exact
                ? Decimals.toDouble(exact.value(group), exact.extension(group), 0)
                : ((DoubleTotal) total).sum(group);
        out.append(sum / (double) total.terms(group));
      }
    }
    return out.build();
  }

  private static Vector decimals(
      ExactTotal sums, int[] groups, int count, int shift, int precision) {
    LongBuilder out = new LongBuilder(count);
    DecimalRegister register = new DecimalRegister();
    for (int row = 0; row < count; row++) {
      int group = groups[row];
      long sum = sums.value(group);
      if (!sums.hasSum(group)) {
        out.appendNull();
      } else if (Decimals.fits(
          sum, sums.extension(group), DecimalType.MAX_NARROW_PRECISION - shift)) {
        out.append(Decimals.divideHalfUp(sum * Decimals.powerOfTen(shift), sums.terms(group)));
      } else {
        register.set(sum, sums.extension(group)).rescale(0, shift);
        register.divide(sums.terms(group), 0).appendTo(out, precision);
      }
    }
    return out.build();
  }

  @Override
  public long retainedBytes() {
    return total.retainedBytes();
  }
}
