package dev.skep.functions.text;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.functions.kernel.Bodies;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.time.Times;

/// Reads text as a value of a type that is held in one or two words. For one thread.
///
/// A parser is also a body for `Kernel.loop`, so each kind gets a loop of its own.
public abstract class LongParser implements Bodies.BytesToOptionalLong {
  private long value;
  private long extension;

  /// Gives whether the text is a value, which [#value] and [#extension] then hold.
  public abstract boolean parse(byte[] data, int start, int end);

  public final boolean parse(Bytes text) {
    return parse(text.data(), text.start(), text.end());
  }

  public final long value() {
    return value;
  }

  public final long extension() {
    return extension;
  }

  /// Turns a vector of text into one of values, with NULL for text that is none.
  public final Kernel kernel() {
    return Kernel.loop(Bodies.BytesToOptionalLong.class, this);
  }

  @Override
  public final void apply(Bytes text, LongBuilder out) {
    if (parse(text.data(), text.start(), text.end())) {
      out.append(value, extension);
    } else {
      out.appendNull();
    }
  }

  protected final boolean accept(long parsed) {
    value = parsed;
    return true;
  }

  protected final boolean accept(long parsed, long parsedExtension) {
    extension = parsedExtension;
    return accept(parsed);
  }

  /// Accepts a time or a length of time, given as whole seconds in microseconds and a fraction.
  protected final boolean acceptTime(long micros, int nanoOfSecond) {
    return accept(
        micros + Math.floorDiv(nanoOfSecond, Times.NANOS_PER_MICRO),
        Math.floorMod(nanoOfSecond, Times.NANOS_PER_MICRO));
  }
}
