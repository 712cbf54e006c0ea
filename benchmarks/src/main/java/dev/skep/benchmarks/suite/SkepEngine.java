package dev.skep.benchmarks.suite;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;

final class SkepEngine extends JdbcEngine {
  /// @param settings as in a JDBC URL
  SkepEngine(Path scratch, String settings) throws SQLException {
    super(
        DriverManager.getConnection(
            "jdbc:skep:" + scratch + (settings.isEmpty() ? "" : "?" + settings)));
  }

  @Override
  public void register(Table table) throws SQLException {
    String storage =
        table.isText()
            ? "ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'"
            : "STORED AS " + table.format();
    execute(
        "CREATE EXTERNAL TABLE %s %s %s LOCATION '%s'"
            .formatted(table.name(), table.columnList(), storage, table.folder()));
  }
}
