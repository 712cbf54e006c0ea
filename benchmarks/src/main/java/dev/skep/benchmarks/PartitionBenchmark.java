package dev.skep.benchmarks;

import dev.skep.storage.Location;
import dev.skep.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/// Times the statements whose cost could grow with the number of a table's partitions.
public final class PartitionBenchmark {
  private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
  private static final int DAYS = 1_000;
  private static final int SITES = 100;
  private static final int RANGE_DAYS = 30;
  private static final int RUNS = 15;
  private static final long INSERTED_PARTITIONS = 5_000;
  private static final long ROWS_PER_PARTITION = 1_000;
  private static final double QUERY_MILLIS = 100;
  private static final double REPAIR_MILLIS = 30_000;

  private final Connection skep;
  private final List<String> faults = new ArrayList<>();
  private int writes;

  private PartitionBenchmark(Connection skep) {
    this.skep = skep;
  }

  public static void main(String[] arguments) throws IOException, SQLException {
    Path data = Files.createDirectories(Path.of(System.getProperty("data", "data")));
    Path home = Files.createTempDirectory(data, "partitions");
    List<String> faults;
    try (Connection skep = DriverManager.getConnection("jdbc:skep:" + home + "?skep.memory=1g")) {
      PartitionBenchmark benchmark = new PartitionBenchmark(skep);
      System.out.printf("%8s %8s%n", "ms", "CPU ms");
      benchmark.repair(home.resolve("visits"));
      benchmark.query();
      benchmark.insert();
      faults = benchmark.faults;
    } finally {
      new LocalStorage().delete(Location.of(home));
    }
    faults.forEach(System.out::println);
    System.exit(faults.isEmpty() ? 0 : 1);
  }

  /// Each partition has one row, which holds the number of its site.
  private void repair(Path folder) throws IOException, SQLException {
    for (int day = 0; day < DAYS; day++) {
      for (int site = 0; site < SITES; site++) {
        Path partition = folder.resolve("day=" + day(day)).resolve("site=" + site);
        Files.writeString(Files.createDirectories(partition).resolve("rows"), site + "\n");
      }
    }
    execute(
        "CREATE EXTERNAL TABLE visits (n INT) PARTITIONED BY (day STRING, site INT) LOCATION '%s'"
            .formatted(folder));
    report("MSCK REPAIR of 100,000 partitions", execute("MSCK REPAIR TABLE visits"), REPAIR_MILLIS);
  }

  private void query() throws SQLException {
    IntFunction<String> one = run -> "day = '%s' AND site = 7".formatted(day(run));
    IntFunction<String> range =
        run ->
            "day BETWEEN '%s' AND '%s' AND site = 7".formatted(day(run), day(run + RANGE_DAYS - 1));
    for (boolean afterWrite : List.of(false, true)) {
      time("one partition", one, 7, afterWrite);
      time("a range of 30 days at one site", range, 7 * RANGE_DAYS, afterWrite);
      time("a range of 10 sites on one day", PartitionBenchmark::tenSites, 45, afterWrite);
    }
  }

  private static String tenSites(int run) {
    return "day = '%s' AND site < 10".formatted(day(run));
  }

  private void time(String label, IntFunction<String> condition, long sum, boolean afterWrite)
      throws SQLException {
    List<Timing> queries = new ArrayList<>();
    List<Timing> inserts = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      if (afterWrite) {
        inserts.add(
            execute(
                "INSERT INTO visits PARTITION (day = '%s', site = 0) VALUES (0)"
                    .formatted(day(DAYS + writes++))));
      }
      Timing start = Timing.now();
      expect("SELECT sum(n) FROM visits WHERE " + condition.apply(run * RANGE_DAYS), List.of(sum));
      queries.add(Timing.since(start));
    }
    if (afterWrite) {
      print("insert into a new partition", Timing.median(inserts));
    }
    report(afterWrite ? "  then " + label : label, Timing.median(queries), QUERY_MILLIS);
  }

  private void insert() throws SQLException {
    execute(
        "CREATE TABLE spread (id BIGINT, note STRING) PARTITIONED BY (part INT) STORED AS PARQUET");
    Timing taken =
        execute(
            """
            INSERT INTO spread
            SELECT r * %1$d + p, repeat(md5(concat(r, ' ', p)), 8), p
            FROM (SELECT posexplode(split(space(%2$d - 1), ' ')) AS (r, blank)) a
            LATERAL VIEW posexplode(split(space(%1$d - 1), ' ')) b AS p, gap
            """
                .formatted(INSERTED_PARTITIONS, ROWS_PER_PARTITION));
    print("dynamic insert of 1.3 GB into 5,000 partitions", taken);
    expect(
        "SELECT count(*), count(DISTINCT part), count(DISTINCT input__file__name) FROM spread WHERE id % "
            + INSERTED_PARTITIONS
            + " = part",
        List.of(
            INSERTED_PARTITIONS * ROWS_PER_PARTITION, INSERTED_PARTITIONS, INSERTED_PARTITIONS));
  }

  private static LocalDate day(int number) {
    return FIRST_DAY.plusDays(number);
  }

  private void expect(String query, List<Long> wanted) throws SQLException {
    Answer answer = Answer.of(skep, query);
    if (!answer.values().equals(wanted)) {
      faults.add("%s gives %s, not %s".formatted(query, answer.values(), wanted));
    }
  }

  private Timing execute(String sql) throws SQLException {
    Timing start = Timing.now();
    try (Statement statement = skep.createStatement()) {
      statement.execute(sql);
    }
    return Timing.since(start);
  }

  private void report(String label, Timing taken, double limit) {
    print(label, taken);
    if (taken.elapsed() > limit) {
      faults.add("Over %.0f ms: %s".formatted(limit, label.strip()));
    }
  }

  private static void print(String label, Timing taken) {
    System.out.printf(Locale.ROOT, "%8.0f %8.0f  %s%n", taken.elapsed(), taken.cpu(), label);
  }
}
