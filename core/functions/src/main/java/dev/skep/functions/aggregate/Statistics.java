package dev.skep.functions.aggregate;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.DOUBLE;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.functions.BoundAggregate;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Aggregate;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.aggregate.Moments.Summary;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;

/// Variance, correlation and linear regression. Rows with a NULL argument do not count.
public final class Statistics implements FunctionFamily {
  @Override
  public String title() {
    return "Statistical aggregates";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        ofOne(
            "var_pop variance",
            "The variance of a population.",
            s -> ratio(s.squaresY(), s.count())),
        ofOne(
            "var_samp",
            "The variance of a sample, or NULL for a single value.",
            s -> ratio(s.squaresY(), s.count() - 1)),
        ofOne(
            "stddev_pop stddev std",
            "The standard deviation of a population.",
            s -> root(ratio(s.squaresY(), s.count()))),
        ofOne(
            "stddev_samp",
            "The standard deviation of a sample, or NULL for a single value.",
            s -> root(ratio(s.squaresY(), s.count() - 1))),
        ofTwo("covar_pop", "The covariance of a population.", s -> ratio(s.products(), s.count())),
        ofTwo(
            "covar_samp",
            "The covariance of a sample, or NULL for a single pair.",
            s -> ratio(s.products(), s.count() - 1)),
        ofTwo(
            "corr",
            "Pearson's correlation coefficient, or NULL if y or x never varies.",
            s -> ratio(s.products(), Math.sqrt(s.squaresY()) * Math.sqrt(s.squaresX()))),
        ofTwo(
            "regr_slope",
            "The slope of the least-squares line, or NULL if x never varies.",
            s -> ratio(s.products(), s.squaresX())),
        ofTwo(
            "regr_intercept",
            "The y at which the least-squares line meets x = 0, or NULL if x never varies.",
            Statistics::intercept),
        ofTwo(
            "regr_r2",
            "The share of y's variance that the least-squares line explains, or NULL if x never varies.",
            Statistics::determination),
        ofTwo(
            "regr_sxx",
            "The sum of the squared distances of x from its mean.",
            s -> OptionalDouble.of(s.squaresX())),
        ofTwo(
            "regr_syy",
            "The sum of the squared distances of y from its mean.",
            s -> OptionalDouble.of(s.squaresY())),
        ofTwo(
            "regr_sxy",
            "The sum of the products of the distances of y and x from their means.",
            s -> OptionalDouble.of(s.products())),
        new Aggregate(
            pairHelp("regr_avgx", "The mean of x in the rows where y is not NULL."),
            call -> bindMean(call, 1)),
        new Aggregate(
            pairHelp("regr_avgy", "The mean of y in the rows where x is not NULL."),
            call -> bindMean(call, 0)),
        new Aggregate(
            pairHelp("regr_count", "The number of rows in which neither y nor x is NULL."),
            call -> {
              pair(call);
              return new BoundAggregate(call.types(), BIGINT, BIGINT, false, Count::new);
            }));
  }

  private static OptionalDouble ratio(double dividend, double divisor) {
    return divisor == 0 ? OptionalDouble.empty() : OptionalDouble.of(dividend / divisor);
  }

  private static OptionalDouble root(OptionalDouble square) {
    return square.isPresent() ? OptionalDouble.of(Math.sqrt(square.getAsDouble())) : square;
  }

  private static OptionalDouble intercept(Summary s) {
    return s.squaresX() == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(s.meanY() - s.products() / s.squaresX() * s.meanX());
  }

  private static OptionalDouble determination(Summary s) {
    return s.squaresX() != 0 && s.squaresY() == 0
        ? OptionalDouble.of(1)
        : ratio(s.products() * s.products(), s.squaresX() * s.squaresY());
  }

  private static BoundAggregate bindMean(CallSite call, int position) {
    List<DataType> parameters = new ArrayList<>(pair(call));
    DataType input = call.type(position) instanceof DecimalType decimal ? decimal : DOUBLE;
    parameters.set(position, input);
    Kernel paired = (pair, size) -> pair[position].flatten().withNulls(Inputs.anyNull(pair, size));
    BoundAggregate mean = Average.bind(input);
    return new BoundAggregate(
        parameters,
        mean.result(),
        mean.state(),
        false,
        () -> new Prepared(mean.accumulator().get(), paired));
  }

  private static List<DataType> pair(CallSite call) {
    return Parameters.of(call, 2, Statistics::coordinate, Statistics::coordinate);
  }

  /// Hive takes text for a variance, but not here.
  private static DataType coordinate(CallSite call, int index) {
    if (call.type(index).isText()) {
      throw Parameters.mustBe(call, index, "a number");
    }
    return BasicAggregates.measure(call, index);
  }

  private static Aggregate ofOne(
      String names, String description, Function<Summary, OptionalDouble> statistic) {
    return new Aggregate(
        Help.of(names, names.split(" ", -1)[0] + "(x)", description),
        call -> Moments.bind(Parameters.of(call, 1, BasicAggregates::measure), statistic));
  }

  private static Aggregate ofTwo(
      String name, String description, Function<Summary, OptionalDouble> statistic) {
    return new Aggregate(pairHelp(name, description), call -> Moments.bind(pair(call), statistic));
  }

  private static Help pairHelp(String name, String description) {
    return Help.of(name, name + "(y, x)", description);
  }
}
