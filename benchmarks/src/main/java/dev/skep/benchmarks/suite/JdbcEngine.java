package dev.skep.benchmarks.suite;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

abstract class JdbcEngine implements Engine {
  private final Connection connection;

  JdbcEngine(Connection connection) {
    this.connection = connection;
  }

  @Override
  public final List<List<@Nullable Object>> execute(String sql) throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        int width = result.getMetaData().getColumnCount();
        while (result.next()) {
          List<@Nullable Object> row = new ArrayList<>(width);
          for (int column = 1; column <= width; column++) {
            row.add(result.getObject(column));
          }
          rows.add(row);
        }
      }
    }
    return rows;
  }

  @Override
  public final void close() throws SQLException {
    connection.close();
  }
}
