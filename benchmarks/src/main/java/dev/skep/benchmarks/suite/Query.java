package dev.skep.benchmarks.suite;

import java.io.Serializable;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The statements of one query. They are timed, except those under a `-- prepare` or `-- check`
/// line, up to `-- timed`. The rows of the last statement are the answer.
record Query(int number, List<String> prepare, List<String> timed, List<String> check)
    implements Serializable {
  static Query parse(int number, String text) {
    Query query = new Query(number, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (String section : text.split("(?m)^(?=-- (prepare|timed|check)$)", -1)) {
      List<String> target =
          section.startsWith("-- prepare\n")
              ? query.prepare
              : section.startsWith("-- check\n") ? query.check : query.timed;
      Arrays.stream(section.replaceAll("(?m)^--.*$", "").split("(?m);\\s*$"))
          .map(String::strip)
          .filter(sql -> !sql.isEmpty())
          .forEach(target::add);
    }
    return query;
  }

  /// Runs statements, in which `${out}` is a folder for what they write, and gives the last one's
  /// rows.
  static List<List<@Nullable Object>> run(Engine engine, List<String> statements, Path out)
      throws SQLException {
    List<List<@Nullable Object>> rows = List.of();
    for (String sql : statements) {
      rows = engine.execute(sql.replace("${out}", out.toString()));
    }
    return rows;
  }

  List<String> statements() {
    return Stream.of(prepare, timed, check).flatMap(List::stream).toList();
  }
}
