package dev.skep.formats.record;

import dev.skep.columns.type.Field;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.BadFields;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;

/// How a record's bytes stand for a row: what Hive calls a SerDe.
public interface RowSyntax extends Serializable {
  /// For one thread.
  @FunctionalInterface
  interface Parser {
    /// Gives the run's columns by their positions, each when it is asked for.
    IntFunction<Vector> parse(BytesVector records);
  }

  Parser parser(List<Field> schema, Origins origins, BadFields badFields);

  RowPrinter printer(List<Field> schema);
}
