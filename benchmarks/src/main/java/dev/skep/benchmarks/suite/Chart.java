package dev.skep.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/// Draws each run's warm totals as bars, on a scale of the run's own, in colours that suit light
/// and dark pages.
final class Chart {
  private static final int ROW = 22;
  private static final int LABEL_WIDTH = 190;
  private static final int BAR_WIDTH = 440;
  private static final Map<String, String> LABELS =
      Map.of(
          "skep",
          "Skep, default settings",
          "skep:skep.cache.size=0",
          "Skep, cache off",
          "duckdb",
          "DuckDB",
          "duckdb-tables",
          "DuckDB, its own tables",
          "trino",
          "Trino",
          "spark",
          "Spark");

  private Chart() {}

  /// @param arguments each a title, `=` and a file of results
  public static void main(String[] arguments) throws IOException {
    StringBuilder shapes = new StringBuilder();
    int y = 0;
    for (String argument : arguments) {
      int equals = argument.indexOf('=');
      y += ROW;
      shapes.append(
          "<text y=\"%d\" font-weight=\"bold\">%s</text>\n"
              .formatted(y, escaped(argument.substring(0, equals))));
      Map<String, Double> totals = totals(Path.of(argument.substring(equals + 1)));
      double longest = Collections.max(totals.values());
      for (Map.Entry<String, Double> total :
          totals.entrySet().stream().sorted(Map.Entry.comparingByValue()).toList()) {
        y += ROW;
        shapes.append(
            bar(
                total.getKey(),
                total.getValue(),
                (int) Math.ceil(BAR_WIDTH * total.getValue() / longest),
                y));
      }
      y += ROW / 2;
    }
    System.out.printf(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\" font-size=\"14\" fill=\"#777\">%n%s</svg>%n",
        LABEL_WIDTH + BAR_WIDTH + 70, y, shapes);
  }

  private static Map<String, Double> totals(Path results) throws IOException {
    return Files.readAllLines(results).stream()
        .skip(1)
        .map(line -> line.split("\t", -1))
        .collect(
            Collectors.groupingBy(
                fields -> fields[0],
                Collectors.summingDouble(fields -> Double.parseDouble(fields[3]) / 1000)));
  }

  private static String bar(String engine, double seconds, int width, int y) {
    return String.format(
        Locale.ROOT,
        "<text x=\"10\" y=\"%d\">%s</text><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"16\" fill=\"%s\"/><text x=\"%d\" y=\"%d\">%.2f s</text>\n",
        y,
        escaped(LABELS.getOrDefault(engine, engine)),
        LABEL_WIDTH,
        y - 13,
        width,
        engine.startsWith("skep") ? "#e0a020" : "#8899aa",
        LABEL_WIDTH + width + 6,
        y,
        seconds);
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;");
  }
}
