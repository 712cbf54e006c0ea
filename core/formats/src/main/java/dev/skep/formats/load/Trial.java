package dev.skep.formats.load;

import dev.skep.columns.type.Field;
import dev.skep.columns.vector.Rows;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.BadFields;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.StatisticsFilter;
import dev.skep.storage.FileStatus;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// What a table's own format makes of a file's first rows.
///
/// @param fillsOnlyFirst whether the table has several columns and all but the first are always
///   NULL
/// @param hasBadColumn whether most fields of some column do not parse
/// @param isAllBad whether there are fields that do not parse, and no others
/// @param keepsQuotes whether all values of some column of text are in double quotes
/// @param firstBad the first field that does not parse
record Trial(
    boolean fillsOnlyFirst,
    boolean hasBadColumn,
    boolean isAllBad,
    boolean keepsQuotes,
    Optional<String> firstBad) {
  private static final Pattern QUOTED = Pattern.compile("\".*\"");

  static Trial of(FileFormat format, FileStatus file, List<Field> schema, FormatContext statement) {
    BadFields bad = new BadFields();
    FormatContext context = new FormatContext(statement.files(), statement.cache(), bad);
    List<Integer> columns = IntStream.range(0, schema.size()).boxed().toList();
    long[] values = new long[schema.size()];
    boolean hasBadColumn = false;
    boolean keepsQuotes = false;
    int rows;
    try (SplitReader reader =
        format.open(
            Split.whole(file), new ReadRequest(schema, columns, StatisticsFilter.NONE), context)) {
      int size = reader.next();
      rows = size;
      for (int column = 0; size > 0 && column < values.length; column++) {
        long before = bad.count();
        Vector vector = reader.read(column, Rows.range(0, size), size);
        values[column] = IntStream.range(0, size).filter(row -> !vector.isNull(row)).count();
        keepsQuotes |=
            schema.get(column).type().isText()
                && values[column] > 0
                && IntStream.range(0, size)
                    .allMatch(
                        row ->
                            vector.isNull(row) || QUOTED.matcher(vector.getString(row)).matches());
        hasBadColumn |=
            !schema.get(column).type().isNested() && bad.count() - before > values[column];
      }
    }
    long all = Arrays.stream(values).sum();
    return new Trial(
        rows > 0 && values.length > 1 && all == values[0],
        hasBadColumn,
        all == 0 && bad.count() > 0,
        keepsQuotes,
        bad.first());
  }
}
