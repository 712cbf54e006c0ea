package dev.skep.functions.aggregate;

import dev.skep.columns.memory.Capacity;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.DoubleBuilder;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.Accumulator;
import dev.skep.functions.BoundAggregate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;

/// The sums behind variances and regressions, of one variable or of a pair.
///
/// Values are measured from the first of their group, which keeps the precision that plain sums of
/// squares lose, without a division for each row. A group's cells are its count, then the origin,
/// sum and sum of squares of each variable, then the sum of products of a pair.
final class Moments implements Accumulator {
  private static final int COUNT = 0;
  private static final int FIRST = 1;
  private static final int SECOND = 4;
  private static final int PRODUCTS = 7;
  private static final int SUM = 1;
  private static final int SQUARES = 2;

  /// A group of at least one row. Squares and products are of the distances from the means. The
  /// first argument is `y`, as in SQL's regression functions.
  record Summary(
      double count,
      double meanY,
      double squaresY,
      double meanX,
      double squaresX,
      double products) {}

  private final int width;
  private final Function<Summary, OptionalDouble> statistic;
  private double[] cells = {};

  private Moments(int width, Function<Summary, OptionalDouble> statistic) {
    this.width = width;
    this.statistic = statistic;
  }

  static BoundAggregate bind(
      List<DataType> variables, Function<Summary, OptionalDouble> statistic) {
    int width = variables.size() == 1 ? SECOND : PRODUCTS + 1;
    DataType state = StructType.anonymous(Collections.nCopies(width, Primitive.DOUBLE));
    return new BoundAggregate(
        variables, Primitive.DOUBLE, state, false, () -> new Moments(width, statistic));
  }

  @Override
  public void ensureGroups(int groupCount) {
    if ((long) width * groupCount > cells.length) {
      cells = Arrays.copyOf(cells, Capacity.grow(cells.length, (long) width * groupCount));
    }
  }

  @Override
  public void add(int[] groups, int count, Vector[] arguments) {
    double[] cells = this.cells;
    boolean[] skipped = Inputs.anyNull(arguments, count);
    double[] first = Inputs.doubles(arguments[0].flatten());
    double[] second = isPair() ? Inputs.doubles(arguments[1].flatten()) : null;
    for (int row = 0; row < count; row++) {
      if (skipped == null || !skipped[row]) {
        int group = width * groups[row];
        boolean isNew = cells[group + COUNT]++ == 0;
        double y = addValue(cells, group + FIRST, first[row], isNew);
        if (second != null) {
          cells[group + PRODUCTS] += y * addValue(cells, group + SECOND, second[row], isNew);
        }
      }
    }
  }

  /// Gives the value's distance from the origin.
  private static double addValue(double[] cells, int origin, double value, boolean isNew) {
    if (isNew) {
      cells[origin] = value;
    }
    double distance = value - cells[origin];
    cells[origin + SUM] += distance;
    cells[origin + SQUARES] += distance * distance;
    return distance;
  }

  @Override
  public Vector state(int[] groups, int count) {
    List<Vector> fields = new ArrayList<>();
    for (int cell = 0; cell < width; cell++) {
      double[] values = new double[count];
      for (int row = 0; row < count; row++) {
        values[row] = cells[width * groups[row] + cell];
      }
      fields.add(new DoubleVector(count, values, null));
    }
    return new StructVector(count, fields, null);
  }

  @Override
  public void merge(int[] groups, int count, Vector states) {
    FlatVector flat = states.flatten();
    double[][] fields = new double[width][];
    Arrays.setAll(fields, cell -> Inputs.doubles(Inputs.field(flat, cell).flatten()));
    double[] other = new double[width];
    for (int row = 0; row < count; row++) {
      for (int cell = 0; cell < width; cell++) {
        other[cell] = fields[cell][row];
      }
      int group = width * groups[row];
      if (cells[group + COUNT] == 0) {
        System.arraycopy(other, 0, cells, group, width);
      } else if (other[COUNT] > 0) {
        combine(group, other);
      }
    }
  }

  private void combine(int group, double[] other) {
    double shiftY = combineVariable(group, other, FIRST);
    if (isPair()) {
      double shiftX = combineVariable(group, other, SECOND);
      cells[group + PRODUCTS] +=
          other[PRODUCTS]
              + shiftY * other[SECOND + SUM]
              + shiftX * (other[FIRST + SUM] + other[COUNT] * shiftY);
    }
    cells[group + COUNT] += other[COUNT];
  }

  /// Gives the distance between the two origins.
  private double combineVariable(int group, double[] other, int variable) {
    int origin = group + variable;
    double shift = other[variable] - cells[origin];
    double sum = other[variable + SUM] + other[COUNT] * shift;
    cells[origin + SUM] += sum;
    cells[origin + SQUARES] += other[variable + SQUARES] + shift * (other[variable + SUM] + sum);
    return shift;
  }

  @Override
  public Vector result(int[] groups, int count) {
    DoubleBuilder out = new DoubleBuilder(count);
    for (int row = 0; row < count; row++) {
      int group = width * groups[row];
      OptionalDouble value =
          cells[group + COUNT] == 0 ? OptionalDouble.empty() : statistic.apply(summarise(group));
      if (value.isPresent()) {
        out.append(value.getAsDouble());
      } else {
        out.appendNull();
      }
    }
    return out.build();
  }

  private Summary summarise(int group) {
    double count = cells[group + COUNT];
    int y = group + FIRST;
    int x = isPair() ? group + SECOND : y;
    double products = cells[isPair() ? group + PRODUCTS : y + SQUARES];
    return new Summary(
        count,
        cells[y] + cells[y + SUM] / count,
        centredSquares(y, count),
        cells[x] + cells[x + SUM] / count,
        centredSquares(x, count),
        products - cells[y + SUM] * cells[x + SUM] / count);
  }

  private double centredSquares(int origin, double count) {
    return Math.max(0, cells[origin + SQUARES] - cells[origin + SUM] * cells[origin + SUM] / count);
  }

  private boolean isPair() {
    return width > SECOND;
  }

  @Override
  public long retainedBytes() {
    return (long) Double.BYTES * cells.length;
  }
}
