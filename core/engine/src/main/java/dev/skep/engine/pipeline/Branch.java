package dev.skep.engine.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// A source and the operators that its rows pass through.
///
/// @param needs the pipelines that must finish before it starts
/// @param followsEarlier whether it starts only when the pipeline's earlier branches have ended, as
///   a join's unmatched rows do
/// @param isPointless asked when it starts: whether none of its rows could reach the sink
public record Branch(
    Source source,
    Meter meter,
    List<Step> steps,
    List<Pipeline> needs,
    boolean followsEarlier,
    BooleanSupplier isPointless) {
  /// Branches that have the same step share each driver's operator.
  public record Step(Supplier<Operator> operator, Meter meter) {}

  public static Branch of(Source source, Meter meter, List<Pipeline> needs) {
    return new Branch(source, meter, List.of(), needs, false, () -> false);
  }

  public Branch then(Step step) {
    return new Branch(source, meter, append(steps, step), needs, followsEarlier, isPointless);
  }

  public Branch needing(Pipeline pipeline, BooleanSupplier makesPointless) {
    return new Branch(
        source,
        meter,
        steps,
        append(needs, pipeline),
        followsEarlier,
        () -> makesPointless.getAsBoolean() || isPointless.getAsBoolean());
  }

  public Branch from(Source other) {
    return new Branch(other, meter, steps, needs, followsEarlier, isPointless);
  }

  public Branch afterEarlier() {
    return new Branch(source, meter, steps, needs, true, isPointless);
  }

  private static <T> List<T> append(List<T> list, T last) {
    List<T> longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }
}
