package dev.skep.engine.pipeline;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Batch;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/// Spreads the pieces of one job over the calling worker and any others that are idle. The caller
/// can do them all, so a job never waits for a worker, and a piece may start a job of its own.
public final class Crew {
  /// Does every piece on the calling thread.
  public static final Crew ALONE = new Crew(Runnable::run, 1, () -> false);

  private final Executor workers;
  private final int threads;
  private final BooleanSupplier isStopped;

  Crew(Executor workers, int threads, BooleanSupplier isStopped) {
    this.workers = workers;
    this.threads = threads;
    this.isStopped = isStopped;
  }

  /// This crew, or none if so few rows are not worth waking a worker for.
  public Crew forRows(long rows) {
    return rows > Batch.MAX_ROWS ? this : ALONE;
  }

  /// Returns when no piece runs any more. Throws the first failure, which skips later pieces.
  public void forEach(int pieces, IntConsumer work) {
    Job job = new Job(pieces, work);
    for (int i = 1; i < Math.min(pieces, threads); i++) {
      workers.execute(job::help);
    }
    job.help();
    job.await();
  }

  private final class Job {
    private final int pieces;
    private final IntConsumer work;
    private final AtomicInteger next = new AtomicInteger();
    private final Semaphore ended = new Semaphore(0);
    private final AtomicReference<@Nullable SkepException> failure = new AtomicReference<>();

    Job(int pieces, IntConsumer work) {
      this.pieces = pieces;
      this.work = work;
    }

    void help() {
      for (int piece = next.getAndIncrement(); piece < pieces; piece = next.getAndIncrement()) {
        try {
          if (isStopped.getAsBoolean()) {
            throw new SkepException(ErrorCode.CANCELLED, "The statement was cancelled");
          }
          if (failure.get() == null) {
            work.accept(piece);
          }
        } catch (Throwable thrown) {
          failure.compareAndSet(null, SkepException.from(thrown));
        } finally {
          ended.release();
        }
      }
    }

    void await() {
      ended.acquireUninterruptibly(pieces);
      if (failure.get() instanceof SkepException first) {
        throw first;
      }
    }
  }
}
