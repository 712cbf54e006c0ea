package dev.skep.engine.pipeline;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.vector.Batch;
import dev.skep.engine.pipeline.Pipeline.Claim;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Moves units of one pipeline from their sources to its sink, a batch at a time. It can stop
/// between any two batches and go on later on another worker.
final class Driver implements AutoCloseable {
  enum Outcome {
    /// Has more to do.
    YIELDED,
    /// Will be resumed by what it waits for, perhaps before the call has returned.
    PAUSED,
    FINISHED
  }

  private final Pipeline pipeline;
  private final Runnable resume;
  private final Map<Branch.Step, Operator> operators = new IdentityHashMap<>();
  private Sink.@Nullable Writer writer;
  private @Nullable Lane lane;
  private Claim.@Nullable Unit unit;

  /// How many of the lane's operators may still have output for their input.
  private int depth;

  private record Lane(Branch branch, Source.Reader reader, List<Operator> operators) {}

  Driver(Pipeline pipeline, Consumer<Driver> scheduler) {
    this.pipeline = pipeline;
    this.resume = () -> scheduler.accept(this);
  }

  Pipeline pipeline() {
    return pipeline;
  }

  Outcome run(long deadline, BooleanSupplier isStopped) {
    for (long now = System.nanoTime(); now - deadline < 0 && !isStopped.getAsBoolean(); ) {
      if (unit == null) {
        Claim claim = pipeline.claim(resume);
        if (!(claim instanceof Claim.Unit claimed)) {
          return claim == Claim.None.YET ? Outcome.PAUSED : finish(now);
        }
        now = begin(claimed, now);
      } else if (requireNonNull(writer).pause(unit.number(), resume)) {
        return Outcome.PAUSED;
      } else {
        now = advance(requireNonNull(lane), writer, unit.number(), now);
      }
    }
    return Outcome.YIELDED;
  }

  @Override
  public void close() {
    if (lane != null) {
      lane.reader().close();
      lane = null;
    }
  }

  private long begin(Claim.Unit claimed, long start) {
    Branch branch = claimed.branch();
    if (writer == null) {
      writer = pipeline.sink().newWriter();
    }
    if (lane == null || lane.branch() != branch) {
      close();
      List<Operator> chain = new ArrayList<>();
      for (Branch.Step step : branch.steps()) {
        chain.add(operators.computeIfAbsent(step, _ -> step.operator().get()));
      }
      lane = new Lane(branch, branch.source().newReader(), chain);
    }
    unit = claimed;
    depth = 0;
    lane.reader().open(claimed.index());
    return branch.meter().lap(start);
  }

  /// Takes one batch from the operator nearest the sink that may have one, and passes it one step
  /// on.
  private long advance(Lane lane, Sink.Writer writer, int number, long start) {
    Meter meter = depth == 0 ? lane.branch().meter() : lane.branch().steps().get(depth - 1).meter();
    boolean isSatisfied = pipeline.sink().isSatisfied(number);
    Batch batch = null;
    if (!isSatisfied) {
      batch = depth == 0 ? lane.reader().next() : lane.operators().get(depth - 1).poll();
    }
    meter.count(batch);
    long now = meter.lap(start);
    if (batch == null && (depth == 0 || isSatisfied)) {
      unit = null;
      writer.endUnit(number);
      pipeline.unitEnded();
      return pipeline.sinkMeter().lap(now);
    } else if (batch == null) {
      depth--;
    } else if (batch.size() > 0 && depth < lane.operators().size()) {
      lane.operators().get(depth++).accept(batch);
    } else if (batch.size() > 0) {
      writer.accept(number, batch);
      return pipeline.sinkMeter().lap(now);
    }
    return now;
  }

  private Outcome finish(long start) {
    close();
    operators.clear();
    if (writer != null) {
      writer.finish();
      writer = null;
    }
    pipeline.sinkMeter().lap(start);
    return Outcome.FINISHED;
  }
}
