package dev.skep.session.random;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/// DuckDB, with the random tables. It has faults of its own, about one in 20,000 of these queries,
/// so it can be asked in several ways: as it is, without its optimiser, and as an older release,
/// whose jar the property `secondOpinion` names.
record DuckOracle(List<Connection> opinions) implements AutoCloseable {
  static DuckOracle open(long seed) throws Exception {
    List<Connection> opinions = new ArrayList<>();
    opinions.add(
        filled(DriverManager.getConnection("jdbc:duckdb:"), seed, "PRAGMA enable_optimizer"));
    opinions.add(
        filled(DriverManager.getConnection("jdbc:duckdb:"), seed, "PRAGMA disable_optimizer"));
    if (System.getProperty("secondOpinion") instanceof String jar) {
      ClassLoader loader =
          new URLClassLoader(
              new URL[] {Path.of(jar).toUri().toURL()}, ClassLoader.getPlatformClassLoader());
      Driver older =
          loader
              .loadClass("org.duckdb.DuckDBDriver")
              .asSubclass(Driver.class)
              .getConstructor()
              .newInstance();
      opinions.add(
          filled(older.connect("jdbc:duckdb:", new Properties()), seed, "PRAGMA enable_optimizer"));
    }
    return new DuckOracle(opinions);
  }

  @Override
  public void close() throws SQLException {
    for (Connection opinion : opinions) {
      opinion.close();
    }
  }

  private static Connection filled(Connection duck, long seed, String pragma) throws SQLException {
    try (Statement statement = duck.createStatement()) {
      statement.execute("SET threads = 1; SET autoinstall_known_extensions = false");
      for (String sql : RandomTables.statements(seed, false)) {
        statement.execute(sql);
      }
      statement.execute(pragma);
    }
    return duck;
  }
}
