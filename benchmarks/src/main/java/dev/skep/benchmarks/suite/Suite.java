package dev.skep.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/// The texts of the queries. Those of TPC-H and TPC-DS are read from Spark's test jar.
enum Suite {
  TPCH(22),
  TPCDS(99),
  ETL(8);

  private final int size;

  Suite(int size) {
    this.size = size;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  List<Integer> numbers() {
    return IntStream.rangeClosed(1, size).boxed().toList();
  }

  /// @param kind of engine
  Query query(int number, String kind) throws IOException {
    String text =
        this == ETL
            ? first("etl/q%02d.%s.sql".formatted(number, kind), "etl/q%02d.sql".formatted(number))
            : portable(
                first(
                    "%s/q%d.sql".formatted(label(), number),
                    "%s/q%da.sql".formatted(label(), number)),
                kind);
    return Query.parse(number, text);
  }

  private static String portable(String sparkSql, String kind) {
    String text =
        sparkSql
            .replaceAll("(?i)interval (\\d+) days", "INTERVAL '$1' DAY")
            .replaceAll("(?<!(?i:date |cast ?\\())('\\d{4}-\\d\\d-\\d\\d')", "DATE $1")
            .replaceAll("(?i)\\b(at|returns|year)\\b(?![(']|(?<=' year))", "`$1`")
            .replace("c_last_review_date", "c_last_review_date_sk");
    return kind.equals("duckdb") || kind.equals("trino") ? text.replace('`', '"') : text;
  }

  private static String first(String... resources) throws IOException {
    for (String resource : resources) {
      try (InputStream text = Suite.class.getResourceAsStream("/" + resource)) {
        if (text != null) {
          return new String(text.readAllBytes(), UTF_8);
        }
      }
    }
    throw new FileNotFoundException(resources[0]);
  }
}
