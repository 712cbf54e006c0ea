package dev.skep.benchmarks.suite;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.column.Column;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/// A TPC table's rows, from the generators of the Trino project, as lines with `|` between values.
///
/// @param columns each as `name TYPE`
record RowSource(String name, List<String> columns, Lines lines) {
  interface Lines {
    /// @param part from 1 to `parts`
    Stream<String> of(int part, int parts);
  }

  static List<RowSource> tpch(double scale) {
    return TpchTable.getTables().stream()
        .map(
            table ->
                new RowSource(
                    table.getTableName(),
                    table.getColumns().stream().map(RowSource::describe).toList(),
                    (part, parts) ->
                        StreamSupport.stream(
                                table.createGenerator(scale, part, parts).spliterator(), false)
                            .map(RowSource::line)))
        .toList();
  }

  static List<RowSource> tpcds(double scale) {
    return io.trino.tpcds.Table.getBaseTables().stream()
        .filter(table -> table != io.trino.tpcds.Table.DBGEN_VERSION)
        .map(
            table ->
                new RowSource(
                    table.getName(),
                    Arrays.stream(table.getColumns()).map(RowSource::describe).toList(),
                    (part, parts) -> {
                      Session session =
                          Session.getDefaultSession()
                              .withScale(scale)
                              .withTable(table)
                              .withParallelism(parts)
                              .withChunkNumber(part);
                      return StreamSupport.stream(
                              Results.constructResults(table, session).spliterator(), false)
                          .map(rows -> line(rows.getFirst()));
                    }))
        .toList();
  }

  private static String line(TpchEntity row) {
    String line = row.toLine();
    return line.substring(0, line.length() - 1);
  }

  private static String line(List<String> values) {
    return values.stream()
        .map(value -> Objects.requireNonNullElse(value, "\\N"))
        .collect(Collectors.joining("|"));
  }

  private static String describe(TpchColumn<?> column) {
    return column.getColumnName()
        + " "
        + switch (column.getType().getBase()) {
          case IDENTIFIER -> "BIGINT";
          case INTEGER -> "INT";
          case DOUBLE -> "DECIMAL(12,2)";
          case DATE -> "DATE";
          case VARCHAR -> "STRING";
        };
  }

  /// The generator misspells one name.
  private static String describe(Column column) {
    var type = column.getType();
    return column.getName().replaceFirst("_targe$", "_target")
        + " "
        + switch (type.getBase()) {
          case IDENTIFIER -> "BIGINT";
          case INTEGER -> "INT";
          case DECIMAL ->
              "DECIMAL(%d,%d)"
                  .formatted(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
          case DATE -> "DATE";
          case VARCHAR, CHAR, TIME -> "STRING";
        };
  }
}
