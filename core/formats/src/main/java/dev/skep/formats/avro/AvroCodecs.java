package dev.skep.formats.avro;

import dev.skep.columns.error.SkepException;
import dev.skep.formats.text.StreamCodec;
import io.airlift.compress.v3.snappy.SnappyJavaCompressor;
import io.airlift.compress.v3.snappy.SnappyJavaDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.avro.file.Codec;
import org.apache.avro.file.CodecFactory;

/// Gives the library Snappy and Zstandard, for which it would otherwise need native code.
final class AvroCodecs {
  private AvroCodecs() {}

  static synchronized void register() {
    CodecFactory.addCodec("snappy", factory(new Snappy()));
    CodecFactory.addCodec("zstandard", factory(new Zstandard()));
  }

  static CodecFactory named(String name) {
    if (!List.of("null", "deflate", "bzip2", "snappy", "zstandard").contains(name)) {
      throw SkepException.notSupported("The Avro codec " + name);
    }
    register();
    return CodecFactory.fromString(name);
  }

  private static CodecFactory factory(Codec codec) {
    return new CodecFactory() {
      @Override
      protected Codec createInstance() {
        return codec;
      }
    };
  }

  private static byte[] bytesOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }

  private abstract static class Stateless extends Codec {
    @Override
    public final boolean equals(Object other) {
      return other instanceof Stateless codec && codec.getName().equals(getName());
    }

    @Override
    public final int hashCode() {
      return getName().hashCode();
    }
  }

  /// A block ends with the checksum of its plain bytes.
  private static final class Snappy extends Stateless {
    @Override
    public String getName() {
      return "snappy";
    }

    @Override
    public ByteBuffer compress(ByteBuffer block) {
      byte[] plain = bytesOf(block);
      SnappyJavaCompressor compressor = new SnappyJavaCompressor();
      byte[] stored = new byte[compressor.maxCompressedLength(plain.length) + Integer.BYTES];
      int length = compressor.compress(plain, 0, plain.length, stored, 0, stored.length);
      return ByteBuffer.wrap(stored, 0, length + Integer.BYTES).putInt(length, checksum(plain));
    }

    @Override
    public ByteBuffer decompress(ByteBuffer block) throws IOException {
      byte[] stored = bytesOf(block);
      SnappyJavaDecompressor decompressor = new SnappyJavaDecompressor();
      byte[] plain = new byte[decompressor.getUncompressedLength(stored, 0)];
      decompressor.decompress(stored, 0, stored.length - Integer.BYTES, plain, 0, plain.length);
      if (block.getInt(block.limit() - Integer.BYTES) != checksum(plain)) {
        throw new IOException("a block's checksum is wrong");
      }
      return ByteBuffer.wrap(plain);
    }

    private static int checksum(byte[] plain) {
      CRC32 checksum = new CRC32();
      checksum.update(plain);
      return (int) checksum.getValue();
    }
  }

  private static final class Zstandard extends Stateless {
    @Override
    public String getName() {
      return "zstandard";
    }

    @Override
    public ByteBuffer compress(ByteBuffer block) throws IOException {
      return ByteBuffer.wrap(StreamCodec.ZSTD.compress(bytesOf(block)));
    }

    @Override
    public ByteBuffer decompress(ByteBuffer block) throws IOException {
      return ByteBuffer.wrap(StreamCodec.ZSTD.decompress(bytesOf(block)));
    }
  }
}
