import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.session.Result;
import dev.skep.session.Session;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;

/// The statements that the checks make of Skep.
record Skep(Session session) {
  void execute(String sql) {
    session.execute(sql).close();
  }

  /// The rows as `hive-peer sql` prints them.
  List<String> lines(String sql) {
    List<String> lines = new ArrayList<>();
    try (Result result = session.execute(sql)) {
      for (Batch batch = result.next(); batch != null; batch = result.next()) {
        for (int row = 0; row < batch.size(); row++) {
          StringJoiner cells = new StringJoiner("\t");
          for (int column = 0; column < result.columns().size(); column++) {
            cells.add(cell(result, batch, column, row));
          }
          lines.add(cells.toString());
        }
      }
    }
    return lines;
  }

  /// Fails unless the table has just these rows, in this order. See [Expected] for their form.
  void requireRows(String table, Iterator<? extends List<?>> expected) {
    try (Result result = session.execute("SELECT * FROM " + table)) {
      List<DataType> types = Field.types(result.columns());
      for (Batch batch = result.next(); batch != null; batch = result.next()) {
        for (int row = 0; row < batch.size(); row++) {
          List<Object> actual = Values.getRow(types, batch.columns(), row);
          List<?> wanted = expected.hasNext() ? expected.next() : List.of();
          if (!Expected.allMatch(types, actual, wanted)) {
            throw new AssertionError("expected " + wanted + " but got " + actual);
          }
        }
      }
    }
    if (expected.hasNext()) {
      throw new AssertionError("the rows end before " + expected.next());
    }
  }

  private static String cell(Result result, Batch batch, int column, int row) {
    String text = result.text(batch, column, row);
    if (text == null) {
      return "\\N";
    }
    if (result.columns().get(column).type() == Primitive.BINARY) {
      return String.valueOf(Values.get(Primitive.BINARY, batch.column(column), row));
    }
    return text.replace("\\", "\\\\")
        .replace("\t", "\\t")
        .replace("\r", "\\r")
        .replace("\n", "\\n");
  }
}
