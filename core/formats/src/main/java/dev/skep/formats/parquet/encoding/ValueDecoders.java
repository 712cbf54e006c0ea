package dev.skep.formats.parquet.encoding;

import dev.skep.columns.vector.LongVector;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/// Chooses the decoder for a page that holds its values itself. Booleans and integers come as
/// longs, FLOAT and DOUBLE as doubles, all else as bytes.
public final class ValueDecoders {
  private ValueDecoders() {}

  /// @param width the bytes of one value, for the types that fix them
  /// @param limit no fewer than the page's values
  public static ValueDecoder of(
      Encoding encoding, Type type, int width, ByteCursor input, int limit) {
    boolean bytes = type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
    Malformed.unless(
        switch (encoding) {
          case PLAIN -> true;
          case RLE -> type == Type.BOOLEAN;
          case DELTA_BINARY_PACKED -> type == Type.INT32 || type == Type.INT64;
          case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY -> bytes;
          case BYTE_STREAM_SPLIT -> width > 0;
          case BIT_PACKED, PLAIN_DICTIONARY, RLE_DICTIONARY -> false;
        },
        "a page's encoding does not suit its column");
    return switch (encoding) {
      case RLE -> booleans(new HybridDecoder(input.part(input.readInt()), 1));
      case DELTA_BINARY_PACKED ->
          new DecodedPage(Deltas.integers(input, limit, type == Type.INT32));
      case DELTA_LENGTH_BYTE_ARRAY -> new DecodedPage(Deltas.bytesAfterLengths(input, limit));
      case DELTA_BYTE_ARRAY -> new DecodedPage(Deltas.bytesAfterPrefixes(input, limit));
      case BYTE_STREAM_SPLIT -> plain(type, width, interleave(input, width));
      case PLAIN, BIT_PACKED, PLAIN_DICTIONARY, RLE_DICTIONARY -> plain(type, width, input);
    };
  }

  public static ValueDecoder plain(Type type, int width, ByteCursor input) {
    return switch (type) {
      case BOOLEAN -> booleans(HybridDecoder.ofPacked(input, 1));
      case INT32, INT64, FLOAT, DOUBLE -> new PlainNumberDecoder(input, type);
      case BYTE_ARRAY -> new PlainBytesDecoder(input);
      case INT96, FIXED_LEN_BYTE_ARRAY -> new FixedBytesDecoder(input, width);
    };
  }

  private static ValueDecoder booleans(HybridDecoder bits) {
    return new DictionaryDecoder(bits, LongVector.of(0, 1), 2);
  }

  private static ByteCursor interleave(ByteCursor streams, int width) {
    int count = streams.remaining() / width;
    byte[] source = streams.data();
    byte[] values = new byte[count * width + Words.PADDING];
    for (int stream = 0; stream < width && count > 0; stream++) {
      int start = streams.take(count);
      for (int i = 0; i < count; i++) {
        values[i * width + stream] = source[start + i];
      }
    }
    return new ByteCursor(values, 0, count * width);
  }
}
