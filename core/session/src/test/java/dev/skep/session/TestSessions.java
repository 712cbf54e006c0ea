package dev.skep.session;

import dev.skep.columns.vector.Batch;
import dev.skep.session.security.Caller;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/// Sessions that nothing in the tester's environment reaches.
public final class TestSessions {
  private TestSessions() {}

  public static Session open(Path dataFolder) {
    return open(dataFolder, Map.of());
  }

  public static Session open(Path dataFolder, Map<String, String> settings) {
    return open(dataFolder, new Caller.Local("tester"), settings);
  }

  public static Session open(Path dataFolder, Caller caller, Map<String, String> settings) {
    return Session.open(
        new SessionOptions(dataFolder, caller.user(), settings, Map.of()).withCaller(caller),
        warning -> {
          throw new AssertionError(warning);
        });
  }

  /// Runs a statement and gives its rows as [#rows(Result)] does.
  public static List<String> rows(Session session, String sql) {
    try (Result result = session.execute(sql)) {
      return rows(result);
    }
  }

  /// The rows of a query that runs without the optimiser, which is on again afterwards.
  static List<String> unoptimised(Session session, String query) {
    rows(session, "SET skep.optimise=false");
    try {
      return rows(session, query);
    } finally {
      rows(session, "SET skep.optimise=true");
    }
  }

  static String plan(Session session, String query) {
    return rows(session, "EXPLAIN " + query).toString();
  }

  /// Each row as the command line prints it, but with ` | ` for tabs.
  public static List<String> rows(Result result) {
    List<String> rows = new ArrayList<>();
    for (Batch batch = result.next(); batch != null; batch = result.next()) {
      for (int row = 0; row < batch.size(); row++) {
        StringJoiner cells = new StringJoiner(" | ");
        for (int column = 0; column < result.columns().size(); column++) {
          cells.add(
              Objects.requireNonNullElse(
                  result.text(batch, column, row), result.isReport() ? "" : "NULL"));
        }
        rows.add(cells.toString());
      }
    }
    return rows;
  }
}
