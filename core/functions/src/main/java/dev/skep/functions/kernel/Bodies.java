package dev.skep.functions.kernel;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.Wide;

/// Common shapes for [Kernel#loop], beside those in `java.util.function`. A family declares others
/// where it uses them.
public final class Bodies {
  private Bodies() {}

  public interface LongsTest {
    boolean test(long left, long right);
  }

  public interface DoublesTest {
    boolean test(double left, double right);
  }

  public interface WidesTest {
    boolean test(Wide left, Wide right);
  }

  public interface BytesTest {
    boolean test(Bytes value);
  }

  public interface TwoBytesTest {
    boolean test(Bytes left, Bytes right);
  }

  public interface BytesToLong {
    long apply(Bytes value);
  }

  public interface BytesToBytes {
    void apply(Bytes value, BytesBuilder out);
  }

  public interface BytesToOptionalLong {
    void apply(Bytes value, LongBuilder out);
  }

  public interface LongToBytes {
    void apply(long value, BytesBuilder out);
  }

  public interface LongToOptionalLong {
    void apply(long value, LongBuilder out);
  }

  public interface WideToWide {
    void apply(Wide value, LongBuilder out);
  }

  public interface WidesToWide {
    void apply(Wide left, Wide right, LongBuilder out);
  }

  public interface WideToBytes {
    void apply(Wide value, BytesBuilder out);
  }
}
