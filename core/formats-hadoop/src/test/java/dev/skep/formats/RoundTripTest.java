package dev.skep.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.value.ValueOrder;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Vector;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What the columnar formats write, they read.
class RoundTripTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void keepsEveryPrimitiveValue(String name) {
    Random random = new Random(1);
    for (int count : new int[] {0, 1, 300, 9000}) {
      check(TableFiles.format(name, Map.of()), RandomTables.LEAVES, random, count);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void keepsNestedValues(String name) {
    for (int seed = 0; seed < 16; seed++) {
      Random random = new Random(seed);
      RandomTables tables = new RandomTables(random, name.equals("orc"));
      List<DataType> types = Stream.generate(() -> tables.type(3)).limit(3).toList();
      check(TableFiles.format(name, Map.of()), types, random, seed % 8 == 0 ? 9000 : 60);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "parquet, parquet.compression, uncompressed gzip zstd lz4_raw",
    "orc, orc.compress, NONE zlib ZSTD LZ4 LZO"
  })
  void compressesInEveryWay(String name, String property, String codecs) {
    for (String codec : codecs.split(" ", -1)) {
      check(
          TableFiles.format(name, Map.of(property, codec)),
          List.of(Primitive.STRING, Primitive.BIGINT),
          new Random(codec.hashCode()),
          2000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void skipsWhatStatisticsRuleOut(String name) {
    TableFiles files =
        new TableFiles(
            TableFiles.format(name, Map.of("orc.stripe.row.count", "100000")),
            List.of(new Field("n", Primitive.BIGINT)));
    Path file = folder.resolve("ascending");
    files.write(file, LongStream.range(0, 280_000).mapToObj(List::<Object>of).toList());

    List<List<Object>> rows =
        files.read(file, known -> (Long) known.apply(0).max() >= 279_000, _ -> true);

    assertThat(rows.size()).isBetween(1000, 100_000);
    assertThat(rows.getLast()).containsExactly(279_999L);
    assertThat(files.format().split(TableFiles.status(file), TableFiles.context()))
        .hasSizeGreaterThan(1);
  }

  /// ORC's writer picks repeats, deltas, packed or patched runs by what the numbers look like.
  @Test
  void orcKeepsRunsOfEveryKind() {
    Random random = new Random(2);
    List<List<Object>> rows = new ArrayList<>();
    while (rows.size() < 40_000) {
      long value = random.nextLong() >> random.nextInt(8, Long.SIZE);
      int kind = random.nextInt(5);
      long spread = 1L << random.nextInt(1, 40);
      for (int left = random.nextInt(1, random.nextBoolean() ? 12 : 700); left > 0; left--) {
        long noise = random.nextLong(spread);
        value += kind == 1 ? spread : kind == 2 ? noise : kind == 3 ? -noise : 0;
        long number = kind == 4 ? value + (noise << (random.nextInt(40) == 0 ? 13 : 0)) : value;
        rows.add(List.of(number, BigDecimal.valueOf(kind == 0 ? noise % 60 : number, 3)));
      }
    }
    List<DataType> types = List.of(Primitive.BIGINT, new DecimalType(18, 3));
    check(TableFiles.format("orc", Map.of()), types, rows, folder.resolve("runs"));
  }

  @Test
  void parquetKeepsColumnsThatOutgrowTheirDictionaries() {
    List<DataType> types = List.of(Primitive.BIGINT, Primitive.STRING, Primitive.DOUBLE);
    TableFiles files =
        new TableFiles(
            TableFiles.format("parquet", Map.of()), StructType.anonymous(types).fields());
    List<List<Object>> rows =
        LongStream.range(0, 270_000)
            .mapToObj(
                row ->
                    Arrays.<Object>asList(
                        row < 40_000 ? row % 9 : -row,
                        row % 50_000 == 9000 ? null : "a common beginning " + row / 3,
                        (double) (row % 30_000)))
            .toList();
    Path file = folder.resolve("growing");
    files.write(file, rows);

    assertSame(files.read(file), rows, types);
    checkStatistics(files, file, rows);
  }

  @Test
  void orcRefusesTheSecondThatItWouldMove() {
    TableFiles files =
        new TableFiles(
            TableFiles.format("orc", Map.of()), List.of(new Field("t", Primitive.TIMESTAMP)));
    List<List<Object>> rows = List.of(List.of(LocalDateTime.parse("1969-12-31T23:59:59.5")));

    assertThatThrownBy(() -> files.write(folder.resolve("late"), rows))
        .isInstanceOf(SkepException.class)
        .hasMessageContaining("ORC cannot hold the timestamp");
  }

  private void check(FileFormat format, List<DataType> types, Random random, int count) {
    List<Field> schema = StructType.anonymous(types).fields();
    List<List<Object>> rows = new RandomTables(random, true).rows(schema, count);
    check(format, types, rows, folder.resolve("file" + random.nextLong()));
  }

  private static void check(
      FileFormat format, List<DataType> types, List<List<Object>> rows, Path file) {
    TableFiles files = new TableFiles(format, StructType.anonymous(types).fields());
    files.write(file, rows);

    assertSame(files.read(file), rows, types);
    IntPredicate some = row -> (row % 7 == 3 || row / 3000 == 3) && row / Batch.MAX_ROWS != 1;
    assertSame(
        files.read(file, StatisticsFilter.NONE, some),
        IntStream.range(0, rows.size()).filter(some).mapToObj(rows::get).toList(),
        types);
    checkStatistics(files, file, rows);
  }

  private static void assertSame(
      List<List<Object>> read, List<List<Object>> written, List<DataType> types) {
    assertThat(read.size()).isEqualTo(written.size());
    for (int row = 0; row < read.size(); row++) {
      if (!read.get(row).equals(written.get(row))) {
        assertThat(read.get(row)).as("row %d of %s", row, types).isEqualTo(written.get(row));
      }
    }
  }

  private static void checkStatistics(TableFiles files, Path file, List<List<Object>> rows) {
    List<Integer> columns = IntStream.range(0, files.schema().size()).boxed().toList();
    FileStatistics statistics =
        files
            .format()
            .statistics(TableFiles.status(file), files.schema(), columns, TableFiles.context());
    assertThat(statistics.rows()).isEqualTo(rows.size());
    for (int column : columns) {
      DataType type = files.schema().get(column).type();
      ColumnStatistics known = statistics.columns().get(column);
      List<Object> present =
          rows.stream().map(row -> row.get(column)).filter(Objects::nonNull).toList();
      known.nulls().ifPresent(nulls -> assertThat(nulls).isEqualTo(rows.size() - present.size()));
      if (known.min() != null && known.max() != null) {
        Vector values = Values.toVector(type, present);
        Vector bounds = Values.toVector(type, List.of(known.min(), known.max()));
        ValueOrder order = ValueOrder.of(type);
        assertThat(IntStream.range(0, values.size()))
            .as("values of %s outside %s", type, known)
            .noneMatch(
                row ->
                    order.compare(values, row, bounds, 0) < 0
                        || order.compare(values, row, bounds, 1) > 0);
      }
    }
  }
}
