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
import java.util.Objects;

/// Both engines, each with a table `samples` over one Parquet file.
record Samples(Connection skep, Connection duckdb) implements AutoCloseable {
  private static final String COLUMNS =
      """
      id BIGINT, i INT, j INT, sparse INT, x DOUBLE, y DOUBLE, price DECIMAL(12,2), rate DECIMAL(12,2),
      day DATE, moment TIMESTAMP, digits STRING, moment_text STRING, phrase STRING, document STRING,
      address STRING, markup STRING, numbers ARRAY<INT>, sizes MAP<STRING,INT>
      """;

  /// Writes the file unless an earlier run left it in the folder.
  static Samples open(Path folder, long rows) throws IOException, SQLException {
    Path table = Files.createDirectories(folder.resolve("rows-" + rows)).toAbsolutePath();
    Path file = table.resolve("samples.parquet");
    Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
    execute(duckdb, "SET autoinstall_known_extensions = false; SET parquet_metadata_cache = true");
    if (!Files.exists(file)) {
      Path unfinished = table.resolve(".unfinished");
      execute(
          duckdb,
          "COPY (%s) TO %s (FORMAT parquet)"
              .formatted(
                  resource("samples.sql").replace("ROW_COUNT", Long.toString(rows)),
                  quote(unfinished)));
      Files.move(unfinished, file);
    }
    execute(duckdb, "CREATE VIEW samples AS FROM read_parquet(" + quote(file) + ")");
    Connection skep =
        DriverManager.getConnection(
            "jdbc:skep:"
                + folder.resolve("warehouse")
                + "?skep.cache.size=0;hive.local.time.zone=UTC");
    execute(skep, "DROP TABLE IF EXISTS samples");
    execute(
        skep,
        "CREATE EXTERNAL TABLE samples ("
            + COLUMNS
            + ") STORED AS PARQUET LOCATION "
            + quote(table));
    return new Samples(skep, duckdb);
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
