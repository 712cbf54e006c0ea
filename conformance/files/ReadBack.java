import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// Skep copies tables that [HiveFiles] has made, and the real Hive must find the same rows in the
/// copies. Hive's tables are external, in a database that is dropped at the end.
final class ReadBack implements AutoCloseable {
  private static final String SCALARS = "id, c_int, c_dec10, c_string, c_date";

  /// How the copy is stored, and what is put in it. Hive's own table of a format holds what that
  /// format can.
  private record Copy(String name, String storage, String query) {}

  private static final List<Copy> COPIES =
      List.of(
          new Copy("orc", "STORED AS ORC", "SELECT * FROM all_orc"),
          new Copy("orc_times", "STORED AS ORC", "SELECT * FROM times_orc"),
          new Copy("orc_union", "STORED AS ORC", "SELECT * FROM union_orc"),
          new Copy("parquet", "STORED AS PARQUET", "SELECT * FROM all_parquet"),
          new Copy("parquet_times", "STORED AS PARQUET", "SELECT * FROM times_parquet"),
          new Copy("avro", "STORED AS AVRO", "SELECT * FROM all_avro"),
          new Copy("avro_times", "STORED AS AVRO", "SELECT * FROM times_avro"),
          new Copy("rcfile", "STORED AS RCFILE", "SELECT * FROM all_rcfile"),
          new Copy("sequencefile", "STORED AS SEQUENCEFILE", "SELECT * FROM all_sequencefile"),
          new Copy("textfile", "STORED AS TEXTFILE", "SELECT * FROM all_textfile"),
          new Copy(
              "json",
              "STORED AS JSONFILE",
              "SELECT " + SCALARS + ", c_array, c_map, c_struct, c_nested FROM all_orc"),
          new Copy(
              "csv",
              "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'",
              "SELECT CAST(id AS STRING) AS id, concat('\"a\", ', nvl(c_string, '')) AS s FROM all_orc"));

  private final Skep skep;
  private final Path peer;
  private final Path scratch;
  private final String database = "skep_check_" + ProcessHandle.current().pid();

  ReadBack(Skep skep, Path peer, Path scratch) throws IOException, InterruptedException {
    this.skep = skep;
    this.peer = peer;
    this.scratch = scratch;
    run("CREATE DATABASE " + database);
  }

  List<Check> checks() {
    List<Check> checks = new ArrayList<>();
    COPIES.forEach(copy -> checks.add(new Check(copy.name(), () -> check(copy))));
    checks.add(new Check("partitioned", this::checkPartitions));
    checks.add(new Check("bucketed", this::checkBuckets));
    return checks;
  }

  @Override
  public void close() throws IOException, InterruptedException {
    run("DROP DATABASE " + database + " CASCADE");
  }

  private void check(Copy copy) throws IOException, InterruptedException {
    String table = "copy_" + copy.name();
    skep.execute("CREATE TEMPORARY TABLE shape AS " + copy.query() + " LIMIT 0");
    List<String> columns =
        skep.lines("DESCRIBE shape").stream().map(line -> line.replace("\\N", "").strip()).toList();
    skep.execute("DROP TABLE shape");
    create(table, "(" + String.join(", ", columns) + ") " + copy.storage(), copy.query());
    same(copy.query(), "SELECT * FROM " + table);
  }

  /// Hive is given no locations, so it finds the rows only if it names the folders as Skep did.
  private void checkPartitions() throws IOException, InterruptedException {
    String rows = "SELECT id, concat(s, '/é:%= '), nvl(id % 2, 0) FROM bucketed";
    create("parts", "(id INT) PARTITIONED BY (s STRING, odd INT) STORED AS PARQUET", rows);
    List<String> partitions =
        skep.lines("SELECT DISTINCT s, odd FROM parts").stream()
            .map(keys -> "PARTITION (s = '" + keys.replace("\t", "', odd = '") + "')")
            .toList();
    hive("ALTER TABLE parts ADD " + String.join(" ", partitions));
    same(rows, "SELECT * FROM parts");
    same(rows + " WHERE id % 2 = 1", "SELECT * FROM parts WHERE odd = 1");
  }

  /// Hive's own function must put each row in the file where Skep put it.
  private void checkBuckets() throws IOException, InterruptedException {
    String rows = "SELECT * FROM bucketed";
    create(
        "buckets",
        "(id INT, s STRING) CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS STORED AS ORC",
        rows);
    same(rows, "SELECT * FROM buckets");
    same(
        "SELECT * FROM bucketed TABLESAMPLE (BUCKET 2 OUT OF 4)",
        "SELECT * FROM buckets TABLESAMPLE (BUCKET 2 OUT OF 4)");
    Check.sameLines(
        List.of(),
        hive(
            "SELECT id FROM buckets WHERE (murmur_hash(id) & 2147483647) % 4"
                + " <> CAST(regexp_extract(INPUT__FILE__NAME, '/([0-9]+)_[^/]*$', 1) AS INT)"));
  }

  private void create(String table, String definition, String rows)
      throws IOException, InterruptedException {
    String create =
        "CREATE EXTERNAL TABLE %s %s LOCATION 'file:%s'"
            .formatted(table, definition, scratch.resolve(table));
    skep.execute(create);
    skep.execute("INSERT INTO " + table + " " + rows);
    hive(create);
  }

  private void same(String inSkep, String inHive) throws IOException, InterruptedException {
    Check.sameLines(
        skep.lines(inSkep).stream().sorted().toList(), hive(inHive).stream().sorted().toList());
  }

  private List<String> hive(String sql) throws IOException, InterruptedException {
    return run("USE " + database + "; " + sql);
  }

  private List<String> run(String sql) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(peer.toString(), "sql")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (var input = process.outputWriter(UTF_8)) {
      input.write(sql);
    }
    List<String> lines = process.inputReader(UTF_8).lines().toList();
    if (process.waitFor() != 0) {
      throw new IOException("Hive failed on: " + sql);
    }
    return lines;
  }
}
