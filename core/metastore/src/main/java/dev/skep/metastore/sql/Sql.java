package dev.skep.metastore.sql;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One connection to the metastore's database, with its prepared statements. One thread uses it at
/// a time.
final class Sql implements AutoCloseable {
  private final Connection connection;
  private final String label;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  interface RowMapper<T> {
    T map(ResultSet row) throws SQLException;
  }

  /// @param label names the database in messages
  Sql(Connection connection, String label) {
    this.connection = connection;
    this.label = label;
  }

  <T> List<T> list(String query, RowMapper<T> mapper, @Nullable Object... arguments) {
    try (ResultSet rows = prepare(query, arguments).executeQuery()) {
      List<T> mapped = new ArrayList<>();
      while (rows.next()) {
        mapped.add(mapper.map(rows));
      }
      return mapped;
    } catch (SQLException e) {
      prepared.remove(query);
      throw failure(label, e);
    }
  }

  <T> Optional<T> first(String query, RowMapper<T> mapper, @Nullable Object... arguments) {
    return list(query, mapper, arguments).stream().findFirst();
  }

  List<String> texts(String query, @Nullable Object... arguments) {
    return list(query, row -> row.getString(1), arguments);
  }

  Optional<Long> number(String query, @Nullable Object... arguments) {
    return first(query, row -> row.getLong(1), arguments);
  }

  /// @return the number of rows that it matched
  int update(String statement, @Nullable Object... arguments) {
    try {
      return prepare(statement, arguments).executeUpdate();
    } catch (SQLException e) {
      prepared.remove(statement);
      throw failure(label, e);
    }
  }

  private PreparedStatement prepare(String text, @Nullable Object[] arguments) throws SQLException {
    PreparedStatement statement = prepared.get(text);
    if (statement == null) {
      statement = connection.prepareStatement(text);
      prepared.put(text, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      statement.setObject(i + 1, arguments[i]);
    }
    return statement;
  }

  static SkepException failure(String label, SQLException cause) {
    return new SkepException(
        ErrorCode.METASTORE_FAILED,
        "The metastore %s failed: %s".formatted(label, cause.getMessage()),
        cause);
  }

  /// Rolls back whatever is not committed.
  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(label, e);
    }
  }
}
