package dev.skep.benchmarks;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The values that a case's query gives.
record Answer(List<@Nullable Object> values) {
  private static final double TOLERANCE = 1e-9;

  static Answer of(Connection engine, String query) throws SQLException {
    try (Statement statement = engine.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<@Nullable Object> values = new ArrayList<>();
      while (result.next()) {
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          values.add(result.getObject(column));
        }
      }
      return new Answer(values);
    }
  }

  boolean agreesWith(Answer other) {
    return values.size() == other.values.size()
        && IntStream.range(0, values.size())
            .allMatch(i -> agree(values.get(i), other.values.get(i)));
  }

  private static boolean agree(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Number a && right instanceof Number b) {
      return Math.abs(a.doubleValue() - b.doubleValue()) <= TOLERANCE * Math.abs(b.doubleValue());
    }
    return String.valueOf(left).equals(String.valueOf(right));
  }
}
