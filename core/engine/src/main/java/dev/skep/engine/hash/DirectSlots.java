package dev.skep.engine.hash;

/// A slot for each possible code.
final class DirectSlots implements Slots {
  /// Each key's number plus one, at its code plus one: slot 0 answers for `Packing.OUTSIDE`.
  private final int[] slots;

  DirectSlots(int codeCount) {
    slots = new int[codeCount + 1];
  }

  @Override
  public boolean hasRoom(long keys) {
    return true;
  }

  @Override
  public int add(long[] codes, int count, int[] ids, int nextId) {
    int size = nextId;
    for (int row = 0; row < count; row++) {
      int slot = (int) codes[row] + 1;
      int entry = slots[slot];
      if (entry == 0) {
        entry = ++size;
        slots[slot] = entry;
      }
      ids[row] = entry - 1;
    }
    return size;
  }

  @Override
  public void find(long[] codes, int count, int[] ids) {
    for (int row = 0; row < count; row++) {
      ids[row] = slots[(int) codes[row] + 1] - 1;
    }
  }

  @Override
  public void restore(long[] codes) {
    for (int id = 0; id < codes.length; id++) {
      slots[(int) codes[id] + 1] = id + 1;
    }
  }

  @Override
  public long retainedBytes() {
    return 4L * slots.length;
  }
}
