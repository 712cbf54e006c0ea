package dev.skep.engine.hash;

/// A map from codes to the numbers of keys.
sealed interface Slots permits DirectSlots, HashedSlots {
  boolean hasRoom(long keys);

  /// Writes each code's number, giving new codes the numbers from `nextId` on, and returns the next
  /// free number.
  int add(long[] codes, int count, int[] ids, int nextId);

  /// Writes each code's number, or `ABSENT`. A code may be `Packing.OUTSIDE`.
  void find(long[] codes, int count, int[] ids);

  /// Fills empty slots with the codes of the keys numbered from zero.
  void restore(long[] codes);

  long retainedBytes();
}
