import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A Parquet file's rows: those of the CSV file beside it, or else what DuckDB reads.
final class ParquetRows {
  /// DuckDB cannot decode some types in this encoding, but each such column has a plain twin.
  private static final String SPLIT_SUFFIX = "_byte_stream_split";

  private ParquetRows() {}

  static Stream<List<?>> of(Path file) throws SQLException {
    Path csv = Path.of(file.toString().replace(".parquet", "_expect.csv"));
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      if (Files.exists(csv)) {
        return query(statement, "FROM read_csv('%s', all_varchar = true)".formatted(csv)).stream();
      }
      List<String> columns =
          query(statement, "DESCRIBE FROM '%s'".formatted(file)).stream()
              .map(
                  column ->
                      '"' + column.getFirst().toString().replace(SPLIT_SUFFIX, "_plain") + '"')
              .toList();
      return query(statement, "SELECT %s FROM '%s'".formatted(String.join(",", columns), file))
          .stream();
    }
  }

  private static List<List<?>> query(Statement statement, String sql) throws SQLException {
    List<List<?>> rows = new ArrayList<>();
    try (ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(plain(result.getObject(column)));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  private static Object plain(Object value) throws SQLException {
    return switch (value) {
      case Array array -> plainList((Object[]) array.getArray());
      case Struct struct -> plainList(struct.getAttributes());
      case Map<?, ?> map -> plainList(map.entrySet().toArray());
      case Map.Entry<?, ?> entry -> plainList(entry.getKey(), entry.getValue());
      case Blob blob -> blob.getBytes(1, (int) blob.length());
      case Timestamp time -> time.toLocalDateTime();
      case OffsetDateTime time -> time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
      case null, default -> value;
    };
  }

  private static List<Object> plainList(Object... values) throws SQLException {
    List<Object> list = new ArrayList<>();
    for (Object value : values) {
      list.add(plain(value));
    }
    return list;
  }
}
