package dev.skep.formats.sequence;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.vector.BytesBuilder;
import dev.skep.formats.binary.Varints;
import dev.skep.formats.text.StreamCodec;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/// The start of a SequenceFile or an RCFile, which is a SequenceFile with records of its own kind.
///
/// @param valueClass the name of the Hadoop class of each record's value; empty for an RCFile
/// @param inBlocks whether records are compressed many at a time
record Header(
    String valueClass, StreamCodec codec, boolean inBlocks, Map<String, String> metadata) {
  static final String TEXT = "org.apache.hadoop.io.Text";
  static final String BYTES = "org.apache.hadoop.io.BytesWritable";

  private static final int SEQUENCE_MAGIC = ('S' << 24) | ('E' << 16) | ('Q' << 8) | 6;
  private static final int COLUMNAR_MAGIC = ('R' << 24) | ('C' << 16) | ('F' << 8) | 1;

  static Header columnar(StreamCodec codec, Map<String, String> metadata) {
    return new Header("", codec, false, metadata);
  }

  static Header read(SyncedInput in) throws IOException {
    int magic = in.readInt();
    if (magic != SEQUENCE_MAGIC && magic != COLUMNAR_MAGIC) {
      throw new IOException("it does not begin as one");
    }
    boolean isSequence = magic == SEQUENCE_MAGIC;
    String valueClass = "";
    if (isSequence) {
      readText(in);
      valueClass = readText(in);
    }
    boolean isCompressed = in.take(1).get() != 0;
    boolean inBlocks = isSequence && in.take(1).get() != 0;
    StreamCodec codec = isCompressed ? StreamCodec.named(readText(in)) : StreamCodec.NONE;
    Map<String, String> metadata = new HashMap<>();
    for (int count = in.readInt(); count > 0; count--) {
      metadata.put(readText(in), readText(in));
    }
    return new Header(
        valueClass.endsWith("RCFile$ValueBuffer") ? "" : valueClass, codec, inBlocks, metadata);
  }

  boolean isColumnar() {
    return valueClass.isEmpty();
  }

  void write(BytesBuilder out) {
    Varints.writeFixed(isColumnar() ? COLUMNAR_MAGIC : SEQUENCE_MAGIC, Integer.BYTES, out);
    if (!isColumnar()) {
      writeText(BYTES, out);
      writeText(valueClass, out);
    }
    out.write(codec == StreamCodec.NONE ? 0 : 1);
    if (!isColumnar()) {
      out.write(inBlocks ? 1 : 0);
    }
    if (codec != StreamCodec.NONE) {
      writeText(codec.hadoopClass(), out);
    }
    Varints.writeFixed(metadata.size(), Integer.BYTES, out);
    metadata.forEach(
        (key, value) -> {
          writeText(key, out);
          writeText(value, out);
        });
  }

  private static String readText(SyncedInput in) throws IOException {
    return new String(in.take(in.readVarint()).array(), UTF_8);
  }

  private static void writeText(String text, BytesBuilder out) {
    byte[] bytes = text.getBytes(UTF_8);
    Varints.writeCounted(bytes, 0, bytes.length, out);
  }
}
