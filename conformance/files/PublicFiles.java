import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Each public file becomes a table of its own schema, whose rows must be the known ones.
record PublicFiles(Skep skep, Path folder, Path scratch) {
  private interface Oracle {
    Stream<List<?>> rows(Path file) throws Exception;
  }

  List<Check> parquet() throws IOException {
    return checks("parquet", ParquetRows::of);
  }

  List<Check> orc() throws IOException {
    return checks("orc", OrcRows::of);
  }

  private List<Check> checks(String format, Oracle oracle) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(format))) {
      return files
          .filter(file -> file.toString().endsWith("." + format))
          .sorted()
          .map(file -> new Check(file.getFileName().toString(), () -> check(file, format, oracle)))
          .toList();
    }
  }

  private void check(Path file, String format, Oracle oracle) throws Exception {
    Path location = Files.createTempDirectory(scratch, format);
    String table = location.getFileName().toString();
    Path copy = Files.copy(file, location.resolve("rows"));
    skep.execute(
        "CREATE EXTERNAL TABLE %s LIKE FILE %s '%s' STORED AS %s LOCATION '%s'"
            .formatted(table, format, copy, format, location));
    try (Stream<List<?>> rows = oracle.rows(file)) {
      skep.requireRows(table, rows.iterator());
    }
  }
}
