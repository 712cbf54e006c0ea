package dev.skep.benchmarks.suite;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The right answer to a query: how many rows are due, and the runs of rows that tie under its
/// ORDER BY. Within a run any order is right, and LIMIT may keep any part of the last one.
record Reference(int size, List<List<List<@Nullable Object>>> ties) {
  private static final double RELATIVE_TOLERANCE = 1e-9;
  private static final Pattern LIMIT = Pattern.compile("(?i)\\s+limit\\s+(\\d+)$");

  /// Finds the ties without parsing the sort keys: the query runs without its LIMIT twice, with
  /// every column as a further key, ascending and then descending. A run of ties comes back
  /// mirrored.
  static Reference of(Engine engine, String sql) throws SQLException {
    List<List<@Nullable Object>> rows = engine.execute(sql);
    String whole = LIMIT.matcher(sql).replaceFirst("");
    if (rows.isEmpty() || !isOrdered(whole)) {
      return new Reference(
          rows.size(), List.of(plain(whole.equals(sql) ? rows : engine.execute(whole))));
    }
    int width = rows.getFirst().size();
    List<List<@Nullable Object>> up =
        plain(engine.execute(whole + tieBreakers(width, " ASC NULLS LAST")));
    List<List<@Nullable Object>> down =
        plain(engine.execute(whole + tieBreakers(width, " DESC NULLS FIRST")));
    List<List<List<@Nullable Object>>> ties = new ArrayList<>();
    for (int start = 0; start < rows.size(); start += ties.getLast().size()) {
      int end = start;
      while (end < up.size() && !isMirrored(up, down, start, end)) {
        end++;
      }
      if (end == up.size()) {
        throw new SQLException(
            "The reference's own answer is not repeatable at row " + (start + 1));
      }
      ties.add(up.subList(start, end + 1));
    }
    return new Reference(rows.size(), ties);
  }

  /// Reduces drivers' values to null, `Double` (approximate), `BigDecimal` (exact) or `String`.
  static List<List<@Nullable Object>> plain(List<List<@Nullable Object>> rows) {
    List<List<@Nullable Object>> plain = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      List<@Nullable Object> values = new ArrayList<>();
      for (Object value : row) {
        values.add(value == null ? null : plainValue(value));
      }
      plain.add(values);
    }
    return plain;
  }

  /// What is wrong with some [#plain] rows; empty if they are right.
  String mismatch(List<List<@Nullable Object>> rows) {
    if (rows.size() != size) {
      return "gave %d rows, not %d".formatted(rows.size(), size);
    }
    Iterator<List<List<@Nullable Object>>> runs = ties.iterator();
    List<List<@Nullable Object>> open = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      if (open.isEmpty()) {
        open.addAll(runs.next());
      }
      OptionalInt match =
          IntStream.range(0, open.size()).filter(i -> agree(open.get(i), row)).findFirst();
      if (match.isEmpty()) {
        return "gave %s, not %s".formatted(row, open.getFirst());
      }
      open.remove(match.getAsInt());
    }
    return "";
  }

  private static Object plainValue(Object value) {
    if (value instanceof Double || value instanceof Float) {
      return ((Number) value).doubleValue();
    }
    return value instanceof Number ? new BigDecimal(value.toString()) : value.toString();
  }

  private static boolean isOrdered(String sql) {
    int last = sql.toLowerCase(Locale.ROOT).lastIndexOf("order by");
    return last >= 0
        && sql.substring(last).chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum() == 0;
  }

  private static String tieBreakers(int width, String direction) {
    return IntStream.rangeClosed(1, width)
        .mapToObj(column -> ", " + column + direction)
        .collect(Collectors.joining());
  }

  private static boolean isMirrored(
      List<List<@Nullable Object>> up, List<List<@Nullable Object>> down, int start, int end) {
    return IntStream.rangeClosed(start, end)
        .allMatch(i -> agree(up.get(i), down.get(start + end - i)));
  }

  private static boolean agree(List<@Nullable Object> expected, List<@Nullable Object> actual) {
    return expected.size() == actual.size()
        && IntStream.range(0, expected.size())
            .allMatch(i -> isClose(expected.get(i), actual.get(i)));
  }

  /// Exact values of one scale must be equal; others may differ by a decimal's last digit.
  private static boolean isClose(@Nullable Object expected, @Nullable Object actual) {
    if (!(expected instanceof Number x && actual instanceof Number y)) {
      return Objects.equals(expected, actual);
    }
    if (x instanceof BigDecimal a && y instanceof BigDecimal b && a.scale() == b.scale()) {
      return a.compareTo(b) == 0;
    }
    double slack =
        Math.max(lastDigit(x), lastDigit(y))
            + RELATIVE_TOLERANCE * Math.max(1, Math.abs(x.doubleValue()));
    return Double.compare(x.doubleValue(), y.doubleValue()) == 0
        || Math.abs(x.doubleValue() - y.doubleValue()) <= slack;
  }

  private static double lastDigit(Number number) {
    return number instanceof BigDecimal decimal && decimal.scale() > 0
        ? Math.pow(10, -decimal.scale())
        : 0;
  }
}
