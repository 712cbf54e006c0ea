package dev.skep.functions.document;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.ArrayBuilder;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.StructBuilder;
import dev.skep.functions.BoundTable;
import dev.skep.functions.CallSite;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Table functions that parse their first argument once and make one row of it, with a column for
/// each later argument. A NULL or malformed first argument gives a row of NULLs.
final class Tuples {
  private Tuples() {}

  /// For one thread.
  interface Source {
    /// Moves to a text and tells whether it is well formed.
    boolean parse(Bytes text);

    /// Makes the body that appends, for one column, the named part of the current text.
    BytesToBytes column();
  }

  static BoundTable bind(CallSite call, Supplier<Source> sources) {
    call.requireArity(2, Integer.MAX_VALUE);
    List<Field> columns =
        IntStream.range(0, call.arity() - 1)
            .mapToObj(i -> new Field("c" + i, Primitive.STRING))
            .toList();
    return new BoundTable(
        Parameters.each(call, Parameters::onlyText), columns, () -> kernel(sources.get(), columns));
  }

  private static Kernel kernel(Source source, List<Field> columns) {
    List<BytesToBytes> bodies = columns.stream().map(_ -> source.column()).toList();
    Bytes view = new Bytes();
    return Kernel.rows(
        new ArrayType(new StructType(columns)),
        (arguments, row, builder) -> {
          ArrayBuilder rows = (ArrayBuilder) builder;
          StructBuilder tuple = (StructBuilder) rows.elements();
          boolean parsed =
              !arguments[0].isNull(row) && source.parse(arguments[0].getBytes(row, view));
          for (int i = 0; i < bodies.size(); i++) {
            BytesBuilder out = (BytesBuilder) tuple.field(i);
            if (parsed && !arguments[i + 1].isNull(row)) {
              bodies.get(i).apply(arguments[i + 1].getBytes(row, view), out);
            } else {
              out.appendNull();
            }
          }
          tuple.endValue();
          rows.endValue();
        });
  }
}
