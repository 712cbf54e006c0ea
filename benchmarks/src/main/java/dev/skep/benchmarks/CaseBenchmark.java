package dev.skep.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Times families of cases in Skep and in DuckDB, and prints the ratios.
public final class CaseBenchmark {
  private static final double WORST_RATIO = 2;
  private static final int LABEL_WIDTH = 64;

  private final Samples samples;
  private final int runs;
  private final List<String> faults = new ArrayList<>();

  private CaseBenchmark(Samples samples, int runs) {
    this.samples = samples;
    this.runs = runs;
  }

  /// @param arguments the list, then the families to time; all if there are none
  public static void main(String[] arguments) throws IOException, SQLException {
    List<String> tables = arguments.length == 0 ? null : Case.LISTS.get(arguments[0]);
    if (tables == null) {
      System.err.println("Name one of the lists: " + String.join(" ", Case.LISTS.keySet()));
      System.exit(2);
      return;
    }
    Map<String, List<Case>> families = Case.families(arguments[0]);
    List<String> chosen =
        arguments.length == 1
            ? List.copyOf(families.keySet())
            : List.of(arguments).subList(1, arguments.length);
    if (!families.keySet().containsAll(chosen)) {
      System.err.println("The families are: " + String.join(" ", families.keySet()));
      System.exit(2);
    }
    List<String> faults;
    try (Samples samples =
        Samples.open(
            Path.of(System.getProperty("data", "data")),
            tables,
            Long.getLong("rows", 10_000_000))) {
      CaseBenchmark benchmark = new CaseBenchmark(samples, Integer.getInteger("runs", 2));
      System.out.printf(
          "%8s %9s %6s %9s %10s %6s%n",
          "Skep ms", "DuckDB ms", "ratio", "Skep CPU", "DuckDB CPU", "ratio");
      for (String name : chosen) {
        benchmark.time(name, families.getOrDefault(name, List.of()));
      }
      faults = benchmark.faults;
    }
    faults.forEach(System.out::println);
    System.exit(faults.isEmpty() ? 0 : 1);
  }

  private void time(String family, List<Case> cases) throws SQLException {
    Timing skepTotal = Timing.ZERO;
    Timing duckdbTotal = Timing.ZERO;
    for (Case each : cases) {
      Answer ours = Answer.of(samples.skep(), each.skep());
      Timing skep = Timing.best(samples.skep(), each.skep(), runs);
      Answer theirs = Answer.of(samples.duckdb(), each.duckdb());
      Timing duckdb = Timing.best(samples.duckdb(), each.duckdb(), runs);
      if (each.sameAnswer() && !ours.agreesWith(theirs)) {
        faults.add(
            each.label()
                + " gives "
                + ours.values()
                + " in Skep and "
                + theirs.values()
                + " in DuckDB");
      }
      print("  " + each.label(), skep, duckdb);
      skepTotal = skepTotal.plus(skep);
      duckdbTotal = duckdbTotal.plus(duckdb);
    }
    print(family.toUpperCase(Locale.ROOT), skepTotal, duckdbTotal);
    if (skepTotal.elapsed() > WORST_RATIO * duckdbTotal.elapsed()) {
      faults.add("The family " + family + " takes Skep more than twice as long as DuckDB");
    }
  }

  private static void print(String label, Timing skep, Timing duckdb) {
    System.out.printf(
        Locale.ROOT,
        "%8.0f %9.0f %6.2f %9.0f %10.0f %6.2f  %s%n",
        skep.elapsed(),
        duckdb.elapsed(),
        skep.elapsed() / duckdb.elapsed(),
        skep.cpu(),
        duckdb.cpu(),
        skep.cpu() / duckdb.cpu(),
        label.substring(0, Math.min(label.length(), LABEL_WIDTH)));
  }
}
