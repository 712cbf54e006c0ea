package dev.skep.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.Rows;
import dev.skep.formats.avro.AvroFormat;
import dev.skep.formats.binary.BinaryRows;
import dev.skep.formats.hadoop.HadoopInput;
import dev.skep.formats.record.RecordFormat;
import dev.skep.formats.sequence.CellSyntax;
import dev.skep.formats.sequence.RcFormat;
import dev.skep.formats.sequence.SequenceFiles;
import dev.skep.formats.text.DelimitedRows;
import dev.skep.formats.text.JsonRows;
import dev.skep.formats.text.LineFiles;
import dev.skep.formats.text.StreamCodec;
import dev.skep.formats.text.TextFormat;
import dev.skep.functions.FunctionContext;
import dev.skep.storage.FileStatus;
import dev.skep.storage.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Text, SequenceFile, RCFile and Avro, with each of their SerDes.
class RowFormatsTest {
  private static final Map<String, String> ESCAPED = Map.of("escape.delim", "\\");
  private static final List<Field> PAIR =
      List.of(new Field("a", Primitive.BIGINT), new Field("b", Primitive.STRING));

  @TempDir Path folder;

  private static FileFormat format(String name, String codec) {
    FunctionContext context =
        new FunctionContext(
            ZoneOffset.UTC,
            Instant.EPOCH,
            "",
            "",
            Map.of("hive.exec.compress.output", "true", "mapred.output.compression.codec", codec));
    StreamCodec stream = name.equals("avro") ? StreamCodec.NONE : StreamCodec.named(codec);
    DelimitedRows delimited = DelimitedRows.of(ESCAPED, context);
    return switch (name) {
      case "text" -> TextFormat.of(ESCAPED, context);
      case "json" ->
          new RecordFormat(LineFiles.of(Map.of(), context), JsonRows.of(Map.of(), context));
      case "sequence" -> new RecordFormat(new SequenceFiles(true, stream), delimited);
      case "sequence-binary" ->
          new RecordFormat(new SequenceFiles(false, stream), new BinaryRows());
      case "rc-text" -> new RcFormat(new CellSyntax.Text(delimited), stream);
      case "rc-binary" -> new RcFormat(new CellSyntax.Packed(), stream);
      default -> new AvroFormat(null, codec.equals("none") ? "null" : codec, ZoneOffset.UTC, false);
    };
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"text", "json", "sequence", "sequence-binary", "rc-text", "rc-binary", "avro"})
  void keepsEveryPrimitiveValue(String name) {
    // Avro keeps milliseconds, and has no type for an instant.
    List<DataType> types =
        RandomTables.LEAVES.stream()
            .filter(type -> !name.equals("avro") || !type.toString().startsWith("timestamp"))
            .toList();
    for (int count : new int[] {0, 1, 700}) {
      check(format(name, "none"), types, count);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "sequence-binary", "rc-binary", "avro"})
  void keepsNestedValues(String name) {
    DataType pair = StructType.anonymous(List.of(Primitive.STRING, new ArrayType(Primitive.DATE)));
    DataType wide = StructType.anonymous(Collections.nCopies(11, Primitive.INT));
    check(
        format(name, "none"),
        List.of(
            new ArrayType(pair),
            new MapType(Primitive.STRING, new ArrayType(new DecimalType(38, 7))),
            wide),
        300);
  }

  @ParameterizedTest
  @CsvSource({
    "text, gzip bzip2 deflate zstd snappy lz4",
    "sequence, gzip deflate zstd snappy lz4",
    "rc-binary, gzip snappy",
    "avro, deflate snappy zstandard bzip2"
  })
  void compressesInEveryWay(String name, String codecs) {
    for (String codec : codecs.split(" ", -1)) {
      check(format(name, codec), Field.types(PAIR), 500);
    }
  }

  @ParameterizedTest
  @CsvSource({"text, none", "sequence, none", "sequence, deflate", "rc-binary, none", "avro, none"})
  void givesEachRowToOneSplit(String name, String codec) {
    TableFiles files = new TableFiles(format(name, codec), PAIR);
    int width = name.startsWith("rc") ? 1500 : 100;
    Path file = folder.resolve("rows");
    files.write(
        file,
        LongStream.range(0, 7000).mapToObj(i -> List.<Object>of(i, "x".repeat(width))).toList());
    FileStatus status = TableFiles.status(file);
    for (int parts : new int[] {2, 7, 40}) {
      assertThat(firstColumn(files.format(), status, parts))
          .isEqualTo(LongStream.range(0, 7000).boxed().toList());
    }
    assertThat(files.format().statistics(status, PAIR, List.of(0), TableFiles.context()).rows())
        .isBetween(6000L, 8000L);
  }

  @ParameterizedTest
  @CsvSource({
    "text, gzip",
    "text, bzip2",
    "sequence, none",
    "sequence, deflate",
    "rc-binary, none",
    "rc-text, gzip",
    "avro, none"
  })
  void refusesATruncatedFile(String name, String codec) throws IOException {
    TableFiles files = new TableFiles(format(name, codec), PAIR);
    Path file = folder.resolve("rows" + files.format().fileSuffix());
    files.write(
        file, LongStream.range(0, 300).mapToObj(i -> List.<Object>of(i, "row " + i * i)).toList());
    byte[] whole = Files.readAllBytes(file);
    for (int length : new int[] {3, whole.length / 2, whole.length - 3}) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> files.read(file))
          .isInstanceOf(SkepException.class)
          .hasMessageContaining("rows")
          .hasMessageContaining("is truncated");
    }
  }

  @ParameterizedTest
  @EnumSource(SequenceFile.CompressionType.class)
  void readsHadoopsSequenceFiles(SequenceFile.CompressionType compression) throws IOException {
    Path file = folder.resolve("rows");
    Configuration configuration = new Configuration(false);
    configuration.setInt("io.seqfile.compress.blocksize", 2000);
    DefaultCodec codec = new DefaultCodec();
    codec.setConf(configuration);
    try (FSDataOutputStream out = new FSDataOutputStream(Files.newOutputStream(file), null);
        SequenceFile.Writer writer =
            SequenceFile.createWriter(
                configuration,
                SequenceFile.Writer.stream(out),
                SequenceFile.Writer.keyClass(IntWritable.class),
                SequenceFile.Writer.valueClass(Text.class),
                SequenceFile.Writer.compression(compression, codec))) {
      for (int i = 0; i < 1000; i++) {
        writer.append(new IntWritable(i), new Text(i + "\001" + "x".repeat(i % 400)));
      }
    }
    assertThat(firstColumn(format("sequence", "none"), TableFiles.status(file), 9))
        .isEqualTo(LongStream.range(0, 1000).boxed().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "deflate"})
  void writesSequenceFilesThatHadoopReads(String codec) throws IOException {
    Path file = folder.resolve("rows");
    new TableFiles(format("sequence", codec), PAIR)
        .write(file, List.of(List.of(1L, "a\nb"), List.of(2L, "")));
    List<String> values = new ArrayList<>();
    try (InputFile input = TableFiles.context().files().open(TableFiles.status(file));
        SequenceFile.Reader reader =
            new SequenceFile.Reader(
                new Configuration(false),
                SequenceFile.Reader.stream(HadoopInput.of(input)),
                SequenceFile.Reader.length(Files.size(file)))) {
      for (Text value = new Text(); reader.next(new BytesWritable(), value); ) {
        values.add(value.toString());
      }
    }
    assertThat(values).containsExactly("1\001a\nb", "2\001");
  }

  private static List<Long> firstColumn(FileFormat format, FileStatus file, int parts) {
    List<Long> values = new ArrayList<>();
    for (int part = 0; part < parts; part++) {
      long start = file.length() * part / parts;
      Split split = new Split(file, start, file.length() * (part + 1) / parts - start);
      try (SplitReader reader =
          format.open(
              split,
              new ReadRequest(PAIR, List.of(0), StatisticsFilter.NONE),
              TableFiles.context())) {
        for (int size = reader.next(); size > 0; size = reader.next()) {
          IntStream.range(0, size)
              .mapToObj(reader.read(0, Rows.range(0, size), size)::getLong)
              .forEach(values::add);
        }
      }
    }
    return values;
  }

  private void check(FileFormat format, List<DataType> types, int count) {
    TableFiles files = new TableFiles(format, StructType.anonymous(types).fields());
    List<List<Object>> rows =
        new RandomTables(new Random(count), false).rows(files.schema(), count);
    Path file = folder.resolve(UUID.randomUUID() + format.fileSuffix());
    files.write(file, rows);
    assertThat(files.read(file)).isEqualTo(rows);
    assertThat(files.read(file, StatisticsFilter.NONE, row -> row % 3 == 1))
        .isEqualTo(
            IntStream.range(0, count).filter(row -> row % 3 == 1).mapToObj(rows::get).toList());
  }
}
