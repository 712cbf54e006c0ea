package dev.skep.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.Rows;
import dev.skep.formats.text.StreamCodec;
import dev.skep.formats.text.TextFormat;
import dev.skep.functions.FunctionContext;
import dev.skep.storage.FileStatus;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// The reader of delimited text, on files that Skep did not write.
class DelimitedTextTest {
  private static final List<Field> TEXTS =
      StructType.anonymous(Collections.nCopies(3, Primitive.STRING)).fields();
  private static final List<Field> NUMBERS =
      List.of(new Field("a", Primitive.INT), new Field("b", Primitive.INT));

  @TempDir Path folder;

  private static TextFormat commas(Map<String, String> more) {
    Map<String, String> properties = new HashMap<>(more);
    properties.put("field.delim", ",");
    return TextFormat.of(properties, FunctionContext.defaults());
  }

  @Test
  void cutsAnyTextAsAPlainSplitDoes() throws IOException {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(seed);
      String[] pieces = {",", ",", "\n", "\r\n", "\r", "a", "é", "\\N", "\013", "x".repeat(70)};
      String text =
          random
              .ints(seed == 0 ? 60_000 : 8 * seed, 0, pieces.length)
              .mapToObj(i -> pieces[i])
              .collect(Collectors.joining());
      List<List<String>> expected =
          text.lines()
              .map(
                  line ->
                      Arrays.stream(Arrays.copyOf(line.split(",", -1), 3))
                          .map(field -> "\\N".equals(field) ? null : field)
                          .toList())
              .toList();
      Path file = Files.writeString(folder.resolve("seed" + seed), text);
      assertThat(new TableFiles(commas(Map.of()), TEXTS).read(file))
          .as("seed %d", seed)
          .isEqualTo(expected);
      int cut = random.nextInt(1, (int) Files.size(file));
      FileStatus status = TableFiles.status(file);
      assertThat(
              scan(
                  TEXTS,
                  TableFiles.context(),
                  new Split(status, 0, cut),
                  new Split(status, cut, status.length() - cut)))
          .isEqualTo(expected.size());
    }
  }

  @Test
  void skipsTheMarkTheHeaderAndTheFooter() throws IOException {
    Path file = Files.writeString(folder.resolve("rows"), "\uFEFFa,b\r\n1,2\r\n3,4\r\ntotal");
    TextFormat format =
        commas(Map.of("skip.header.line.count", "1", "skip.footer.line.count", "1"));
    assertThat(new TableFiles(format, NUMBERS).read(file))
        .containsExactly(List.of(1L, 2L), List.of(3L, 4L));
    Files.writeString(file, "\uFEFF1,2");
    assertThat(new TableFiles(commas(Map.of()), NUMBERS).read(file))
        .containsExactly(List.of(1L, 2L));
  }

  @Test
  void readsTheTablesCharacterSet() throws IOException {
    Path file = Files.writeString(folder.resolve("rows"), "é,ß,ñ\n", ISO_8859_1);
    assertThat(
            new TableFiles(commas(Map.of("serialization.encoding", "ISO-8859-1")), TEXTS)
                .read(file))
        .containsExactly(List.of("é", "ß", "ñ"));
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2"})
  void readsEveryMemberOfAJoinedFile(StreamCodec codec) throws IOException {
    Path file =
        Files.write(
            folder.resolve("rows" + codec.suffix()), codec.compress("1,2\n3".getBytes(UTF_8)));
    Files.write(file, codec.compress(",4\n".getBytes(UTF_8)), StandardOpenOption.APPEND);
    assertThat(new TableFiles(commas(Map.of()), NUMBERS).read(file))
        .containsExactly(List.of(1L, 2L), List.of(3L, 4L));
  }

  @Test
  void namesTheFirstBadFieldWhicheverSplitIsReadFirst() throws IOException {
    FileStatus file =
        TableFiles.status(
            Files.writeString(folder.resolve("rows"), "1,2\n3,\n5,\\N\n7,eight\nnine,10\nx,y\n"));
    FormatContext context = TableFiles.context();
    scan(
        NUMBERS,
        context,
        new Split(file, 22, file.length() - 22),
        new Split(file, 6, 16),
        new Split(file, 0, 6));
    assertThat(context.badFields().warning())
        .contains(
            "4 fields did not parse and read as NULL; the first is 'eight' in "
                + file.location()
                + ", line 4, column b (int)");
  }

  @Test
  void refusesALineWithoutEnd() throws IOException {
    Path file = folder.resolve("rows");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(2L << 30);
    }
    assertThatThrownBy(() -> new TableFiles(commas(Map.of()), NUMBERS).read(file))
        .hasMessageContaining("rows has a line of more than");
  }

  /// Reads all columns, last first, and gives the number of rows.
  private static int scan(List<Field> schema, FormatContext context, Split... splits) {
    List<Integer> columns = IntStream.range(0, schema.size()).boxed().toList();
    int rows = 0;
    for (Split split : splits) {
      try (SplitReader reader =
          commas(Map.of())
              .open(split, new ReadRequest(schema, columns, StatisticsFilter.NONE), context)) {
        for (int size = reader.next(); size > 0; size = reader.next()) {
          for (int column : columns.reversed()) {
            reader.read(column, Rows.range(0, size), size);
          }
          rows += size;
        }
      }
    }
    return rows;
  }
}
