package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.functions.FunctionContext;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Hive's delimited text, as LazySimpleSerDe reads and writes it.
///
/// @param encoding the name of the files' character set
/// @param headerLines how many lines at the start of each file are no rows
/// @param codec for the files that are written; one that is read has its own in its suffix
public record TextFormat(
    Delimiters delimiters,
    Spellings spellings,
    String encoding,
    int headerLines,
    int footerLines,
    StreamCodec codec)
    implements FileFormat {
  private static final long SPLIT_BYTES = 8L << 20;
  private static final int MAX_SKIPPED_LINES = 100_000;

  /// For LazySimpleSerDe.
  ///
  /// @param properties those of the SerDe and the table together
  /// @param context gives the time zone, and whether and how to compress what is written
  public static TextFormat of(Map<String, String> properties, FunctionContext context) {
    String field = fieldDelimiter(properties);
    // Delimiters are sought after a file has been turned into UTF-8.
    boolean isRecoded = !charset(properties).equals(UTF_8) && field.charAt(0) > Byte.MAX_VALUE;
    return of(
        properties,
        isRecoded
            ? field.substring(0, 1).getBytes(UTF_8)
            : new byte[] {(byte) Delimiters.singleByte(field, 1)},
        context);
  }

  /// For MultiDelimitSerDe, whose field delimiter may have several characters.
  public static TextFormat multiDelimited(Map<String, String> properties, FunctionContext context) {
    return properties.getOrDefault("field.delim", "").isEmpty()
        ? of(properties, context)
        : of(properties, fieldDelimiter(properties).getBytes(UTF_8), context);
  }

  private static TextFormat of(
      Map<String, String> properties, byte[] field, FunctionContext context) {
    if (!properties.getOrDefault("textinputformat.record.delimiter", "\n").equals("\n")
        || Delimiters.singleByte(properties.get("line.delim"), '\n') != '\n') {
      throw SkepException.notSupported("A line delimiter other than '\\n'");
    }
    return new TextFormat(
        Delimiters.of(properties, field),
        Spellings.of(properties, context),
        charset(properties).name(),
        lineCount(properties, "skip.header.line.count"),
        lineCount(properties, "skip.footer.line.count"),
        outputCodec(context));
  }

  @Override
  public List<Split> split(FileStatus file, FormatContext context) {
    if (file.length() == 0) {
      return List.of();
    }
    if (file.length() <= SPLIT_BYTES || !isSplittable(file)) {
      return List.of(Split.whole(file));
    }
    long step = Math.ceilDiv(file.length(), Math.ceilDiv(file.length(), SPLIT_BYTES));
    List<Split> splits = new ArrayList<>();
    long start = 0;
    long end = Math.max(step, headerLines == 0 ? 0 : firstRowOffset(file, context));
    while (start < file.length()) {
      splits.add(new Split(file, start, end - start));
      start = end;
      end = Math.min(file.length(), end + step);
    }
    return splits;
  }

  @Override
  public SplitReader open(Split split, ReadRequest request, FormatContext context) {
    return new TextReader(this, split, request, context);
  }

  @Override
  public FileStatistics statistics(
      FileStatus file, List<Field> schema, List<Integer> columns, FormatContext context) {
    return context
        .cache()
        .get(
            file,
            TextSample.class,
            List.of(this, schema, columns),
            () -> TextSample.take(this, file, schema, columns, context))
        .statistics();
  }

  @Override
  public BatchWriter create(Location file, List<Field> schema, FormatContext context) {
    return new TextWriter(this, file, schema, context.files());
  }

  @Override
  public String fileSuffix() {
    return codec.suffix();
  }

  Charset charset() {
    return Charset.forName(encoding);
  }

  /// Whether a reader can begin in the middle of the file.
  boolean isSplittable(FileStatus file) {
    return footerLines == 0
        && StreamCodec.ofFile(file.location()) == StreamCodec.NONE
        && charset().equals(UTF_8);
  }

  private long firstRowOffset(FileStatus file, FormatContext context) {
    try (Lines lines = new Lines(this, Split.whole(file), context.files())) {
      return lines.next() == 0 ? file.length() : lines.offsetOf(0);
    }
  }

  private static String fieldDelimiter(Map<String, String> properties) {
    String field =
        properties.getOrDefault("field.delim", properties.getOrDefault("serialization.format", ""));
    return field.isEmpty() ? "\001" : field;
  }

  private static Charset charset(Map<String, String> properties) {
    String name = properties.getOrDefault("serialization.encoding", "UTF-8");
    Charset charset = Charset.forName(name, null);
    if (charset == null) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "The table's serialization.encoding is '%s', which is no character set; use a name such as UTF-8 or ISO-8859-1"
              .formatted(name));
    }
    return charset;
  }

  private static int lineCount(Map<String, String> properties, String key) {
    String count = properties.getOrDefault(key, "0").strip();
    if (!count.matches("\\d{1,9}") || Integer.parseInt(count) > MAX_SKIPPED_LINES) {
      throw new SkepException(
          ErrorCode.INVALID_STATEMENT,
          "The table's %s is '%s'; set it to a number from 0 to %d"
              .formatted(key, count, MAX_SKIPPED_LINES));
    }
    return Integer.parseInt(count);
  }

  private static StreamCodec outputCodec(FunctionContext context) {
    return context.isEnabled("hive.exec.compress.output", false)
        ? StreamCodec.named(
            context.setting(
                "mapreduce.output.fileoutputformat.compress.codec",
                context.setting("mapred.output.compression.codec", "DefaultCodec")))
        : StreamCodec.NONE;
  }
}
