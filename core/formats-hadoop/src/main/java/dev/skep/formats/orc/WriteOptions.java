package dev.skep.formats.orc;

import dev.skep.columns.error.SkepException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;

/// The table properties that shape written files, as the table gives them. They are checked only
/// when a file is written, so that a bad one does not keep a table from being read.
public record WriteOptions(Map<String, String> properties) implements Serializable {
  private static final Set<String> HONOURED =
      Set.of(
          "orc.compress",
          "orc.compress.size",
          "orc.stripe.size",
          "orc.stripe.row.count",
          "orc.row.index.stride",
          "orc.create.index",
          "orc.bloom.filter.columns",
          "orc.bloom.filter.fpp",
          "orc.encrypt");

  /// Small enough that a modest table keeps several threads busy.
  private static final int STRIPE_ROWS = 512 << 10;

  /// Every stream of every open file holds a buffer of this size.
  private static final int BUFFER_BYTES = 64 << 10;

  /// The library's hashed dictionary is faster than its tree, but takes megabytes while still
  /// empty.
  private static final int MAX_HASHED_COLUMNS = 64;

  static WriteOptions of(Map<String, String> properties) {
    Map<String, String> honoured = new HashMap<>(properties);
    honoured.keySet().retainAll(HONOURED);
    return new WriteOptions(Map.copyOf(honoured));
  }

  OrcFile.WriterOptions toWriterOptions(TypeDescription schema) {
    if (properties.containsKey("orc.encrypt")) {
      throw SkepException.notSupported("Writing encrypted ORC columns (orc.encrypt)");
    }
    Configuration settings = new Configuration(false);
    OrcConf.STRIPE_ROW_COUNT.setLong(settings, STRIPE_ROWS);
    OrcConf.BUFFER_SIZE.setLong(settings, BUFFER_BYTES);
    OrcConf.COMPRESS.setString(settings, CompressionKind.SNAPPY.name());
    if (schema.getMaximumId() <= MAX_HASHED_COLUMNS) {
      OrcConf.DICTIONARY_IMPL.setString(settings, "hash");
    }
    properties.forEach(settings::set);
    return OrcFile.writerOptions(settings)
        .setSchema(schema)
        .blockPadding(false)
        .useUTCTimestamp(true)
        .setProlepticGregorian(true);
  }
}
