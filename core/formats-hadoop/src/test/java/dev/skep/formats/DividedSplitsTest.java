package dev.skep.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.Rows;
import dev.skep.storage.local.LocalStorage;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Pieces of a row group, read side by side, give the rows of the whole. DuckDB writes the files,
/// since its pages span many pieces.
class DividedSplitsTest {
  private static final int ROWS = 140_000;
  private static final List<DataType> TYPES =
      List.of(
          Primitive.BIGINT, Primitive.STRING, Primitive.STRING, new ArrayType(Primitive.BIGINT));
  private static final TableFiles FILES =
      new TableFiles(
          TableFiles.format("parquet", Map.of("parquet.column.index.access", "true")),
          StructType.anonymous(TYPES).fields());

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v2"})
  void piecesGiveTheRowsOfTheWhole(String version, @TempDir Path folder) throws SQLException {
    Path file = folder.resolve("group.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      statement.execute(
          """
          COPY (SELECT nullif(n * n, 49), if(n %% 11 > 0, 'row ' || n, NULL), 'kind ' || n %% 5, range(n %% 3)
                FROM range(%d) t(n))
          TO '%s' (ROW_GROUP_SIZE 1000000, PARQUET_VERSION %s)"""
              .formatted(ROWS, file, version));
    }
    List<List<Object>> whole = FILES.read(file);
    FormatContext context =
        new FormatContext(
            new LocalStorage(),
            new MetadataCache(1 << 20),
            new BadFields(),
            new BufferPool(1 << 26));
    ReadRequest request =
        new ReadRequest(FILES.schema(), List.of(0, 1, 2, 3), StatisticsFilter.NONE);
    List<List<Batch>> rounds = new ArrayList<>();
    for (int most : new int[] {2, 3, 4, 100}) {
      List<Supplier<SplitReader>> pieces =
          FILES.format().divide(Split.whole(TableFiles.status(file)), request, context, most);
      assertThat(pieces).hasSize(Math.min(most, 4));
      rounds.add(
          pieces.stream()
              .map(
                  piece ->
                      CompletableFuture.supplyAsync(() -> read(piece), Thread.ofPlatform()::start))
              .toList()
              .stream()
              .flatMap(batches -> batches.join().stream())
              .toList());
    }

    // Only now, when later rounds have used the pool's arrays again.
    for (List<Batch> batches : rounds) {
      List<List<Object>> rows = TableFiles.rows(TYPES, batches);
      assertThat(rows.size()).isEqualTo(ROWS);
      assertThat(rows.equals(whole)).isTrue();
    }
  }

  private static List<Batch> read(Supplier<SplitReader> piece) {
    List<Batch> batches = new ArrayList<>();
    try (SplitReader reader = piece.get()) {
      for (int size = reader.next(); size > 0; size = reader.next()) {
        batches.add(TableFiles.read(reader, TYPES.size(), Rows.range(0, size)));
      }
    }
    return batches;
  }
}
