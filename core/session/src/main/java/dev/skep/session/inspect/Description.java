package dev.skep.session.inspect;

import dev.skep.hiveql.Quoting;
import dev.skep.metastore.Column;
import dev.skep.session.command.Output;
import dev.skep.session.settings.Secrets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The three columns of DESCRIBE. Clients find their way in them by the padding, and by which cells
/// are empty and which NULL.
final class Description {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US);

  private final List<List<@Nullable String>> rows = new ArrayList<>();

  void row(String first, @Nullable String second, @Nullable String third) {
    rows.add(Arrays.asList(first, second, third));
  }

  void columns(List<Column> columns) {
    for (Column column : columns) {
      row(
          column.name(),
          column.typeName(),
          escape(Objects.requireNonNullElse(column.comment(), "")));
    }
  }

  void blank() {
    row("", null, null);
  }

  void heading(String title) {
    blank();
    row("# " + title, null, null);
  }

  void fact(String label, @Nullable Object value) {
    row(pad(label + ":"), pad(String.valueOf(value)), null);
  }

  void time(String label, long seconds, ZoneId zone) {
    fact(
        label, seconds == 0 ? "UNKNOWN" : TIME.format(Instant.ofEpochSecond(seconds).atZone(zone)));
  }

  void properties(String label, Map<String, String> properties) {
    if (!properties.isEmpty()) {
      row(label + ":", null, null);
      Secrets.mask(properties).forEach((key, value) -> property(key, escape(value)));
    }
  }

  void property(String key, String value) {
    row("", pad(key), pad(value));
  }

  /// Up to three facts on one row, each with its label in its own cell.
  void facts(Map<String, String> facts) {
    List<@Nullable String> cells = new ArrayList<>();
    facts.forEach((label, value) -> cells.add(pad(label + ":" + value)));
    while (cells.size() < 3) {
      cells.add(null);
    }
    rows.add(cells);
  }

  Output output() {
    return Output.table("col_name data_type comment", rows);
  }

  private static String pad(String text) {
    return "%-20s".formatted(text);
  }

  /// Keeps a delimiter or a line break visible, and within its cell.
  private static String escape(String value) {
    return Pattern.compile("\\p{Cntrl}")
        .matcher(value)
        .replaceAll(
            control -> Matcher.quoteReplacement(Quoting.string(control.group()).replace("'", "")));
  }
}
