package dev.skep.engine.pipeline;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Batch;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/// Hands a plan's rows to its reader in order, and pauses drivers that get too far ahead of it.
public final class ResultQueue implements Sink {
  /// The batches that may wait in all, and in the unit that the reader is at, which must never be
  /// held up by later ones.
  private static final int MAX_WAITING = 128;

  private static final int MAX_WAITING_AT_HEAD = 8;

  private final Map<Integer, Unit> units = new HashMap<>();
  private List<Runnable> paused = new ArrayList<>();
  private int head;
  private int waiting;
  private boolean finished;
  private @Nullable SkepException failure;

  private static final class Unit {
    final Queue<Batch> batches = new ArrayDeque<>();
    boolean ended;
  }

  /// Waits for the next batch, and gives none at the end.
  public @Nullable Batch take() {
    while (true) {
      Batch batch;
      List<Runnable> resumed;
      synchronized (this) {
        int headBefore = head;
        batch = awaitBatchOrNextUnit();
        if (batch == null && head == headBefore) {
          return null;
        }
        resumed = paused;
        paused = new ArrayList<>();
      }
      resumed.forEach(Runnable::run);
      if (batch != null) {
        return batch;
      }
    }
  }

  public synchronized void fail(SkepException cause) {
    failure = cause;
    notifyAll();
  }

  @Override
  public Writer newWriter() {
    return new Writer() {
      @Override
      public void accept(int unit, Batch batch) {
        add(unit, new Batch(batch.size(), List.copyOf(batch.columns())));
      }

      @Override
      public void endUnit(int unit) {
        end(unit);
      }

      @Override
      public boolean pause(int unit, Runnable resume) {
        return pauseIfFull(unit, resume);
      }
    };
  }

  private synchronized void add(int number, Batch batch) {
    unit(number).batches.add(batch);
    waiting++;
    notifyAll();
  }

  private synchronized void end(int number) {
    unit(number).ended = true;
    notifyAll();
  }

  private synchronized boolean pauseIfFull(int number, Runnable resume) {
    boolean isFull =
        waiting >= MAX_WAITING
            && (number != head || unit(number).batches.size() >= MAX_WAITING_AT_HEAD);
    if (isFull) {
      paused.add(resume);
    }
    return isFull;
  }

  @Override
  public synchronized void finish(Crew crew) {
    finished = true;
    notifyAll();
  }

  @Override
  public synchronized void close() {
    units.clear();
  }

  private Unit unit(int number) {
    return units.computeIfAbsent(number, _ -> new Unit());
  }

  private @Nullable Batch awaitBatchOrNextUnit() {
    while (failure == null) {
      Unit unit = unit(head);
      if (!unit.batches.isEmpty()) {
        waiting--;
        return unit.batches.remove();
      }
      if (unit.ended) {
        units.remove(head++);
      }
      if (unit.ended || finished) {
        return null;
      }
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new SkepException(ErrorCode.CANCELLED, "The statement was interrupted", e);
      }
    }
    throw failure;
  }
}
