package dev.skep.functions.string;

import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;

/// The shapes for [Kernel#loop] that functions on text share.
public final class TextBodies {
  private TextBodies() {}

  public interface TwoBytesToLong {
    long apply(Bytes first, Bytes second);
  }

  public interface TwoBytesAndLongToLong {
    long apply(Bytes first, Bytes second, long number);
  }

  public interface BytesAndLongToLong {
    long apply(Bytes value, long number);
  }

  public interface BytesAndLongsToLong {
    long apply(Bytes value, long first, long second);
  }

  public interface TwoBytesToBytes {
    void apply(Bytes first, Bytes second, BytesBuilder out);
  }

  public interface ThreeBytesToBytes {
    void apply(Bytes first, Bytes second, Bytes third, BytesBuilder out);
  }

  public interface BytesAndLongToBytes {
    void apply(Bytes value, long number, BytesBuilder out);
  }

  public interface TwoBytesAndLongToBytes {
    void apply(Bytes first, Bytes second, long number, BytesBuilder out);
  }

  public interface BytesLongAndBytesToBytes {
    void apply(Bytes first, long number, Bytes second, BytesBuilder out);
  }
}
