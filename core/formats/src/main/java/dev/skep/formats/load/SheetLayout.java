package dev.skep.formats.load;

import dev.skep.columns.type.Field;
import dev.skep.formats.text.LineFiles;
import dev.skep.storage.FileAccess;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Where a table's rows and columns lie in a sheet.
///
/// @param headerLine the last line that is no row, or 0
/// @param isNamed whether that line has the names of the table's columns
/// @param sources for each of the table's columns, its position in the sheet
record SheetLayout(
    Sheet sheet, long headerLine, boolean isNamed, int footerRows, int width, List<Integer> sources)
    implements Serializable {
  static final int HEAD_ROWS = 200;

  /// Absent unless a header names the columns or most rows have a field for each.
  ///
  /// @param lines says what the table itself skips
  static Optional<SheetLayout> find(
      Sheet sheet, List<Sheet.Row> head, List<Field> schema, LineFiles lines) {
    Optional<SheetLayout> named = findHeader(sheet, head, schema, lines);
    if (named.isPresent()) {
      return named;
    }
    // Excel may name the separator on a line of its own.
    boolean hasHint = !head.isEmpty() && head.getFirst().fields().equals(List.of("sep=", ""));
    long skipped = Math.max(lines.headerLines(), hasHint ? 1 : 0);
    List<Sheet.Row> rows =
        head.stream().filter(row -> row.line() > skipped && !row.isBlank()).toList();
    return 2 * rows.stream().filter(row -> row.hasWidth(schema.size())).count() > rows.size()
        ? Optional.of(
            new SheetLayout(
                sheet,
                skipped,
                false,
                lines.footerLines(),
                schema.size(),
                IntStream.range(0, schema.size()).boxed().toList()))
        : Optional.empty();
  }

  /// Looks no further than the first row that may be data. Refuses a header that lacks a column.
  private static Optional<SheetLayout> findHeader(
      Sheet sheet, List<Sheet.Row> head, List<Field> schema, LineFiles lines) {
    List<String> names = schema.stream().map(column -> essence(column.name())).toList();
    boolean isAllText = schema.stream().allMatch(column -> column.type().isText());
    // A lone column of text may well hold its own name.
    if ((isAllText && names.size() == 1)
        || names.contains("")
        || Set.copyOf(names).size() < names.size()) {
      return Optional.empty();
    }
    for (Sheet.Row row : head) {
      List<String> given = row.fields().stream().map(SheetLayout::essence).toList();
      List<Integer> sources = names.stream().map(given::indexOf).toList();
      int lacking = Collections.frequency(sources, -1);
      if (lacking == 0) {
        return Optional.of(
            new SheetLayout(
                sheet,
                row.line(),
                true,
                lines.footerLines(),
                Collections.max(sources) + 1,
                sources));
      }
      if (row.line() > lines.headerLines() && names.size() - lacking > Math.max(2, lacking)) {
        throw sheet.refusal(
            "the header on line %d lacks the column %s"
                .formatted(row.line(), schema.get(sources.indexOf(-1)).name()));
      }
      List<String> filled = given.stream().filter(field -> !field.isEmpty()).toList();
      boolean mayBeData =
          row.fields().size() >= names.size()
              && filled.size() >= Math.min(2, names.size())
              && (isAllText
                  || filled.stream().anyMatch(field -> Character.isDigit(field.charAt(0))));
      if (row.line() > lines.headerLines() && mayBeData) {
        break;
      }
    }
    return Optional.empty();
  }

  boolean isInOrder() {
    return IntStream.range(0, sources.size()).allMatch(i -> sources.get(i) == i);
  }

  Rows open(FileAccess files) {
    return new Rows(this, sheet.open(files));
  }

  /// The rows that hold data, each with the table's columns in the table's order.
  static final class Rows implements AutoCloseable {
    private final SheetLayout layout;
    private final Sheet.Rows all;
    private final Deque<Sheet.Row> ahead = new ArrayDeque<>();
    private boolean ended;

    private Rows(SheetLayout layout, Sheet.Rows all) {
      this.layout = layout;
      this.all = all;
    }

    /// Gives null at the end.
    Sheet.@Nullable Row next() {
      while (!ended && ahead.size() <= layout.footerRows) {
        Sheet.Row row = all.next();
        ended = row == null;
        if (row != null && row.line() > layout.headerLine && !row.isBlank()) {
          ahead.add(row);
        }
      }
      return ended ? null : arranged(ahead.remove());
    }

    @Override
    public void close() {
      all.close();
    }

    private Sheet.Row arranged(Sheet.Row row) {
      if (!row.hasWidth(layout.width)) {
        throw layout.sheet.refusal(
            "line %d has %d fields separated by %s, but the table has %d columns"
                .formatted(
                    row.line(),
                    row.fields().size(),
                    layout.sheet.separatorName(),
                    layout.sources.size()));
      }
      for (int i = 0; layout.width > layout.sources.size() && i < layout.width; i++) {
        if (!layout.sources.contains(i) && !row.fields().get(i).isBlank()) {
          throw layout.sheet.refusal(
              "field %d of line %d belongs to no column of the table".formatted(i + 1, row.line()));
        }
      }
      return new Sheet.Row(row.line(), layout.sources.stream().map(row.fields()::get).toList());
    }
  }

  /// `Order ID` names the column `order_id`.
  private static String essence(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
