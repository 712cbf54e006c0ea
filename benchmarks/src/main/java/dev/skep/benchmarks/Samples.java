package dev.skep.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;

/// Both engines, with the same tables over the same Parquet files. Each table has a file in
/// `tables`: a first line with its columns for Skep, and DuckDB's query for its rows.
record Samples(Connection skep, Connection duckdb) implements AutoCloseable {
  private static final String COLUMNS_LINE = "-- columns: ";

  /// Writes the files that no earlier run has left in the folder.
  static Samples open(Path folder, List<String> tables, long rows)
      throws IOException, SQLException {
    Samples samples =
        new Samples(
            DriverManager.getConnection(
                "jdbc:skep:"
                    + folder.resolve("warehouse")
                    + "?skep.cache.size=0;hive.local.time.zone=UTC"),
            DriverManager.getConnection("jdbc:duckdb:"));
    execute(
        samples.duckdb,
        "SET autoinstall_known_extensions = false; SET parquet_metadata_cache = true");
    for (String table : tables) {
      samples.add(
          table,
          Files.createDirectories(folder).resolve(table + "-" + rows).toAbsolutePath(),
          rows);
    }
    return samples;
  }

  private void add(String table, Path location, long rows) throws IOException, SQLException {
    String definition =
        resource("tables/" + table + ".sql").replace("ROW_COUNT", Long.toString(rows));
    if (!Files.exists(location)) {
      Path unfinished = Files.createTempDirectory(location.getParent(), "unfinished");
      execute(
          duckdb,
          definition.contains(" AS file\n")
              ? "COPY (%s) TO %s (FORMAT parquet, PARTITION_BY file)"
                  .formatted(definition, quote(unfinished))
              : "COPY (%s) TO %s (FORMAT parquet)"
                  .formatted(definition, quote(unfinished.resolve("rows.parquet"))));
      Files.move(unfinished, location);
    }
    execute(
        duckdb,
        "CREATE VIEW %s AS FROM read_parquet(%s, hive_partitioning = false)"
            .formatted(table, quote(location.resolve("**/*.parquet"))));
    String columns = definition.substring(COLUMNS_LINE.length(), definition.indexOf('\n'));
    execute(skep, "DROP TABLE IF EXISTS " + table);
    execute(
        skep,
        "CREATE EXTERNAL TABLE %s (%s) STORED AS PARQUET LOCATION %s"
            .formatted(table, columns, quote(location)));
  }

  static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Samples.class.getResourceAsStream("/" + name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static String quote(Path path) {
    return "'" + path + "'";
  }

  private static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    try (duckdb) {
      skep.close();
    }
  }
}
