package dev.skep.benchmarks;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;

/// Milliseconds of elapsed time, and of the whole process's CPU time.
record Timing(double elapsed, double cpu) {
  static final Timing ZERO = new Timing(0, 0);

  private static final double NANOS_PER_MILLI = 1e6;

  static Timing best(Connection engine, String query, int runs) throws SQLException {
    Timing best = new Timing(Double.MAX_VALUE, Double.MAX_VALUE);
    for (int run = 0; run < runs; run++) {
      Timing start = now();
      Answer.of(engine, query);
      Timing end = now();
      best =
          new Timing(
              Math.min(best.elapsed, end.elapsed - start.elapsed),
              Math.min(best.cpu, end.cpu - start.cpu));
    }
    return best;
  }

  Timing plus(Timing other) {
    return new Timing(elapsed + other.elapsed, cpu + other.cpu);
  }

  private static Timing now() {
    Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    return new Timing(System.nanoTime() / NANOS_PER_MILLI, cpu.toNanos() / NANOS_PER_MILLI);
  }
}
