package dev.skep.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// DuckDB reads Skep's Parquet and writes it again in its own ways; Skep must find the same rows.
class DuckDbFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COMPRESSION snappy, ROW_GROUP_SIZE 2048",
        "COMPRESSION zstd, PARQUET_VERSION v2",
        "COMPRESSION gzip, DICTIONARY_SIZE_LIMIT 0, PARQUET_VERSION v2",
        "COMPRESSION lz4_raw, DICTIONARY_SIZE_LIMIT 0",
      })
  void rowsSurviveBothEngines(String options) throws SQLException {
    RandomTables tables = new RandomTables(new Random(options.hashCode()), false);
    List<DataType> types = new ArrayList<>(RandomTables.LEAVES);
    // DuckDB keeps no nanoseconds, and reads timestamps before 1582 in another calendar than Hive.
    types.removeAll(List.of(Primitive.TIMESTAMP, Primitive.TIMESTAMP_LOCAL_ZONE));
    types.add(new ArrayType(new ArrayType(Primitive.STRING)));
    types.add(
        new MapType(
            Primitive.INT,
            StructType.anonymous(List.of(new ArrayType(Primitive.DATE), new DecimalType(9, 2)))));
    List<List<Object>> rows = tables.rows(StructType.anonymous(types).fields(), 4200);
    types.add(Primitive.TIMESTAMP);
    LocalDateTime start = LocalDateTime.of(1700, 1, 1, 0, 0);
    rows.forEach(row -> row.add(start.plus(tables.random().nextLong(1L << 54), ChronoUnit.MICROS)));
    List<Field> schema = StructType.anonymous(types).fields();
    TableFiles files = new TableFiles(TableFiles.format("parquet", Map.of()), schema);
    Path ours = folder.resolve("ours.parquet");
    Path theirs = folder.resolve("theirs.parquet");
    files.write(ours, rows);

    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute("COPY (FROM '%s') TO '%s' (%s)".formatted(ours, theirs, options));
    }

    List<List<Object>> read = files.read(theirs);
    assertThat(read.size()).isEqualTo(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      assertThat(read.get(row)).isEqualTo(rows.get(row));
    }
  }
}
