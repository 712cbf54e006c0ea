package dev.skep.tables.format;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.metastore.StorageFormat;
import dev.skep.storage.FileAccess;
import dev.skep.storage.FileStatus;
import dev.skep.storage.InputFile;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The formats that STORED AS names, with the classes by which Hive's catalog knows them.
public enum StoredAs {
  TEXTFILE(
      Serdes.DELIMITED,
      "org.apache.hadoop.mapred.TextInputFormat",
      "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"),
  SEQUENCEFILE(
      Serdes.DELIMITED,
      "org.apache.hadoop.mapred.SequenceFileInputFormat",
      "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat"),
  RCFILE(
      "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe",
      "org.apache.hadoop.hive.ql.io.RCFileInputFormat",
      "org.apache.hadoop.hive.ql.io.RCFileOutputFormat"),
  ORC(
      "org.apache.hadoop.hive.ql.io.orc.OrcSerde",
      "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat",
      "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"),
  PARQUET(
      "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
      "org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat"),
  AVRO(
      "org.apache.hadoop.hive.serde2.avro.AvroSerDe",
      "org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat",
      "org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat"),
  JSONFILE("org.apache.hadoop.hive.serde2.JsonSerDe", TEXTFILE.inputFormat, TEXTFILE.outputFormat);

  private static final int HEAD_BYTES = 256;

  private final String serde;
  private final String inputFormat;
  private final String outputFormat;

  StoredAs(String serde, String inputFormat, String outputFormat) {
    this.serde = serde;
    this.inputFormat = inputFormat;
    this.outputFormat = outputFormat;
  }

  /// As in Hive, `ORCFILE`, `PARQUETFILE` and `AVROFILE` are other spellings.
  public static StoredAs named(String name) {
    List<String> names = Arrays.stream(values()).map(StoredAs::name).toList();
    return Arrays.stream(values())
        .filter(
            format ->
                name.equalsIgnoreCase(format.name())
                    || name.equalsIgnoreCase(format.name() + "FILE"))
        .findFirst()
        .orElseThrow(
            () ->
                new SkepException(
                    ErrorCode.INVALID_STATEMENT,
                    "Unrecognized file format in STORED AS clause: '%s'; use one of %s"
                        .formatted(name, String.join(", ", names))));
  }

  /// The format whose files an input format reads; for lines of any kind, [#TEXTFILE].
  public static Optional<StoredAs> readBy(@Nullable String inputFormat) {
    return Arrays.stream(values())
        .filter(format -> format.inputFormat.equals(inputFormat))
        .findFirst();
  }

  /// The format that a file's first bytes announce; [#TEXTFILE] if they announce none.
  public static StoredAs of(FileStatus file, FileAccess files) {
    byte[] head = new byte[(int) Math.min(file.length(), HEAD_BYTES)];
    try (InputFile input = files.open(file)) {
      input.read(0, head, 0, head.length);
    }
    String start = new String(head, StandardCharsets.ISO_8859_1);
    if (start.startsWith("SEQ") && start.contains("RCFile$KeyBuffer")) {
      return RCFILE;
    }
    // A line of text may begin with any of these words, but goes on with no control character.
    if (start.chars().allMatch(unit -> unit >= ' ' || "\t\r\n\001\002\003".indexOf(unit) >= 0)
        && !start.contains("avro.")) {
      return TEXTFILE;
    }
    return switch (start.substring(0, Math.min(3, start.length()))) {
      case "ORC" -> ORC;
      case "PAR" -> PARQUET;
      case "SEQ" -> SEQUENCEFILE;
      case "RCF" -> RCFILE;
      case "Obj" -> AVRO;
      default -> TEXTFILE;
    };
  }

  /// Whether the files hold the names and types of their columns.
  public boolean describesItself() {
    return this == ORC || this == PARQUET || this == AVRO;
  }

  public String serde() {
    return serde;
  }

  public StorageFormat format() {
    return new StorageFormat(serde, inputFormat, outputFormat, Map.of(), null);
  }
}
