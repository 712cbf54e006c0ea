package dev.skep.benchmarks.suite;

import dev.skep.benchmarks.suite.Table.Format;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Generates each data set of one scale when it is first asked for.
record DataSets(Path root, String scale, Processes processes) {
  private static final String PARQUET =
      "FORMAT parquet, COMPRESSION snappy, PARQUET_VERSION v1, ROW_GROUP_SIZE 500000";
  private static final String TEXT = "FORMAT csv, HEADER false, DELIMITER '|', QUOTE '', ESCAPE ''";

  /// These have two files for each unit of scale; the others have one.
  private static final Pattern FACT_TABLES =
      Pattern.compile("lineitem|orders|partsupp|inventory|.*_sales|.*_returns");

  private static final String LOG =
      """
      SELECT o_orderkey, strftime(o_orderdate + to_seconds(o_orderkey % 86400), '%Y-%m-%d %H:%M:%S'),
        printf('/shop/%s/order?id=%d&clerk=%s', o_orderstatus, o_orderkey, substr(o_clerk, 7)),
        printf('{"customer":{"id":%d},"priority":"%s","total":%s,"note":"%s"}',
          o_custkey, o_orderpriority, o_totalprice::VARCHAR, o_comment)
      FROM
      """;

  Path get(Suite suite, Format format) throws IOException, SQLException, InterruptedException {
    Path folder = root.resolve(String.join("-", suite.label(), scale, format.label()));
    if (Table.areSaved(folder)) {
      return folder;
    }
    System.err.println("Generating " + folder);
    Files.createDirectories(folder);
    double factor = Double.parseDouble(scale);
    if (suite == Suite.ETL) {
      Table.save(folder, etl(folder, format));
    } else if (format == Format.ORC) {
      processes.run(
          "spark", OrcCopy.class, get(suite, Format.PARQUET).toString(), folder.toString());
    } else {
      List<Table> tables = new ArrayList<>();
      for (RowSource source :
          suite == Suite.TPCH ? RowSource.tpch(factor) : RowSource.tpcds(factor)) {
        tables.add(
            generate(
                source,
                format,
                Files.createDirectories(folder.resolve(source.name())),
                FACT_TABLES.matcher(source.name()).matches() ? (int) Math.ceil(2 * factor) : 1));
      }
      Table.save(folder, tables);
    }
    return folder;
  }

  private static Table generate(RowSource source, Format format, Path folder, int parts)
      throws IOException, SQLException {
    Table text = new Table(source.name(), Format.TEXT, folder, source.columns());
    for (int part = 1; part <= parts; part++) {
      String name = "part-%05d".formatted(part);
      try (Writer out = Files.newBufferedWriter(folder.resolve(name + ".txt"))) {
        for (Iterator<String> lines = source.lines().of(part, parts).iterator();
            lines.hasNext(); ) {
          out.append(lines.next()).append('\n');
        }
      }
      if (format == Format.PARQUET) {
        DuckEngine.copy(
            "FROM " + DuckEngine.scan(text, name + ".txt"),
            folder.resolve(name + ".parquet"),
            PARQUET);
        Files.delete(folder.resolve(name + ".txt"));
      }
    }
    return new Table(source.name(), format, folder, source.columns());
  }

  /// The TPC-H tables, and also lineitem as text, orders as gzipped text, and a log made of orders.
  private List<Table> etl(Path folder, Format format)
      throws IOException, SQLException, InterruptedException {
    Map<String, Table> text =
        Table.load(get(Suite.TPCH, Format.TEXT)).stream()
            .collect(Collectors.toMap(Table::name, table -> table));
    Table lineitem = Objects.requireNonNull(text.get("lineitem"));
    Table orders = Objects.requireNonNull(text.get("orders"));
    Path gzip = Files.createDirectories(folder.resolve("orders_gz"));
    Path log = Files.createDirectories(folder.resolve("order_log"));
    try (DirectoryStream<Path> parts = Files.newDirectoryStream(orders.folder())) {
      for (Path part : parts) {
        String name = part.getFileName().toString();
        DuckEngine.copy(
            "FROM " + DuckEngine.scan(orders, name),
            gzip.resolve(name + ".gz"),
            TEXT + ", COMPRESSION gzip");
        DuckEngine.copy(LOG + DuckEngine.scan(orders, name), log.resolve(name), TEXT);
      }
    }
    List<Table> tables = new ArrayList<>(Table.load(get(Suite.TPCH, format)));
    tables.add(new Table("lineitem_text", Format.TEXT, lineitem.folder(), lineitem.columns()));
    tables.add(new Table("orders_gz", Format.TEXT, gzip, orders.columns()));
    tables.add(
        new Table(
            "order_log",
            Format.TEXT,
            log,
            List.of("id BIGINT", "logged_at STRING", "url STRING", "payload STRING")));
    return tables;
  }
}
