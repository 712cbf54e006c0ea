package dev.skep.columns.vector;

/// Both words of one value of a [LongVector]. A loop refills it for each row, so copy what you
/// keep.
public final class Wide {
  private long value;
  private long extension;

  public Wide set(long value, long extension) {
    this.value = value;
    this.extension = extension;
    return this;
  }

  public long value() {
    return value;
  }

  public long extension() {
    return extension;
  }
}
