package dev.skep.spark.task;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.engine.Engine;
import dev.skep.engine.Execution;
import dev.skep.engine.ExecutionContext;
import dev.skep.formats.BadFields;
import dev.skep.functions.user.UserCode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;

/// What one task runs its plans with. Spark closes it when the task ends.
public final class TaskScope {
  private static final long WATCH_MILLISECONDS = 50;

  /// Spark tells a task that it is killed only by a flag.
  private static final ScheduledExecutorService WATCH =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("skep-task-watch").daemon().factory());

  /// The same rows would fail in the same way anywhere.
  private static final Set<ErrorCode> SURE_TO_RECUR =
      EnumSet.of(ErrorCode.INVALID_VALUE, ErrorCode.CONSTRAINT_VIOLATED, ErrorCode.BAD_FILE);

  private final ExecutorState executor;
  private final String job;
  private final TaskContext task;
  private final Engine engine;
  private final TaskFiles files;
  private final ExecutionContext context;
  private final List<Execution> executions = new CopyOnWriteArrayList<>();
  private final Future<?> watching;

  TaskScope(
      ExecutorState executor,
      String job,
      TaskContext task,
      Engine engine,
      TaskFiles files,
      ExecutionContext context) {
    this.executor = executor;
    this.job = job;
    this.task = task;
    this.engine = engine;
    this.files = files;
    this.context = context;
    watching =
        WATCH.scheduleWithFixedDelay(
            () -> {
              if (task.isInterrupted()) {
                executions.forEach(Execution::cancel);
              }
            },
            WATCH_MILLISECONDS,
            WATCH_MILLISECONDS,
            TimeUnit.MILLISECONDS);
  }

  public ExecutionContext context() {
    return context;
  }

  /// It has one worker, and this task's share of the executor's memory.
  public Engine engine() {
    return engine;
  }

  /// Has an execution cancelled if the task is killed, and counted and closed when it ends.
  public Execution watch(Execution execution) {
    executions.add(execution);
    return execution;
  }

  void failed(Throwable failure) {
    if (failure instanceof SkepException error
        && !task.isInterrupted()
        && (SURE_TO_RECUR.contains(error.code()) || error.code().isOfCompilation())) {
      executor.ask(new Request.Abort(job, error.portable()));
    }
  }

  void close() {
    watching.cancel(false);
    try (files;
        UserCode _ = context.functions().code()) {
      executions.forEach(Execution::close);
      long rows = executions.stream().mapToLong(run -> run.progress().rowsRead()).sum();
      BadFields.Summary bad = context.formats().badFields().summary();
      if (!task.isFailed() && !task.isInterrupted() && (rows > 0 || bad != null)) {
        executor.ask(new Request.Report(job, task.stageId(), task.partitionId(), rows, bad));
      }
    }
  }
}
