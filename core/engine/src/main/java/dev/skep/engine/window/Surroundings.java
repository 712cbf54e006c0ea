package dev.skep.engine.window;

/// The rows outside a [Piece] that share the partition, or are peers, of its first and last row.
record Surroundings(
    Stretch partitionBefore, Stretch peersBefore, Stretch peersAfter, Stretch partitionAfter) {
  static final Surroundings NONE =
      new Surroundings(Stretch.NONE, Stretch.NONE, Stretch.NONE, Stretch.NONE);
}
