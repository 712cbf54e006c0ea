package dev.skep.engine.pipeline;

import dev.skep.columns.vector.Batch;

/// Where a pipeline's rows end. Units are numbered from zero in the order of their rows, and each
/// writer gets its units in ascending order.
public interface Sink extends AutoCloseable {
  /// Called by several threads, and only for a driver that has a unit to read.
  Writer newWriter();

  /// Whether one writer must take all rows, and so in order.
  default boolean isSerial() {
    return false;
  }

  /// Whether further rows of this unit and of all later ones are of no use.
  default boolean isSatisfied(int unit) {
    return false;
  }

  /// Called once, after all writers have finished and before anything that waits for this sink
  /// starts.
  default void finish(Crew crew) {}

  /// Gives back memory and files, whether or not the pipeline finished.
  @Override
  void close();

  interface Writer {
    void accept(int unit, Batch batch);

    default void endUnit(int unit) {}

    /// Says whether the driver must pause. If so, `resume` is called when it may go on.
    default boolean pause(int unit, Runnable resume) {
      return false;
    }

    default void finish() {}
  }
}
