package dev.skep.tables.format;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.metastore.StorageFormat;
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

  public String serde() {
    return serde;
  }

  public StorageFormat format() {
    return new StorageFormat(serde, inputFormat, outputFormat, Map.of(), null);
  }
}
