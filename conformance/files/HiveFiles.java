import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Tables that Hive wrote must give the rows that Hive gave. Each keeps its folder's name.
record HiveFiles(Skep skep, Path folder) {
  /// The transactional table is left out, as Skep refuses those.
  List<Check> checks() throws IOException {
    try (Stream<Path> tables = Files.list(folder)) {
      return tables
          .filter(table -> Files.isDirectory(table) && !table.endsWith("acid"))
          .sorted()
          .map(table -> new Check(table.getFileName().toString(), () -> check(table)))
          .toList();
    }
  }

  private void check(Path table) throws IOException {
    String script = Files.readString(table.resolve("ddl.sql"));
    String create = script.substring(script.indexOf("CREATE TABLE")).split(";", 2)[0];
    skep.execute(
        "%s LOCATION '%s'"
            .formatted(create.replaceFirst("CREATE", "CREATE EXTERNAL"), table.resolve("data")));
    Check.sameLines(
        Files.readAllLines(table.resolve("expected.tsv")),
        skep.lines("SELECT * FROM " + table.getFileName() + " ORDER BY id"));
  }
}
