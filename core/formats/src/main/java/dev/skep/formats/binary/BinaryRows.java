package dev.skep.formats.binary;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.formats.BadFields;
import dev.skep.formats.FileFailures;
import dev.skep.formats.record.Origins;
import dev.skep.formats.record.RowPrinter;
import dev.skep.formats.record.RowSyntax;
import dev.skep.functions.text.ValuePrinter;
import dev.skep.storage.Location;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;

/// Rows as LazyBinarySerDe has them: each is a struct of its columns.
public record BinaryRows() implements RowSyntax {
  @Override
  public RowSyntax.Parser parser(List<Field> schema, Origins origins, BadFields badFields) {
    StructType type = new StructType(schema);
    BinaryReaders.Reader reader = BinaryReaders.bare(type);
    return records -> ((StructVector) readEach(reader, type, records, origins.file()))::project;
  }

  @Override
  public RowPrinter printer(List<Field> schema) {
    ValuePrinter struct = BinaryPrinters.bare(new StructType(schema));
    return (batch, row, out) ->
        struct.write(new StructVector(batch.size(), batch.columns(), null), row, out);
  }

  /// Reads each piece as one value, or as NULL if it is empty.
  public static FlatVector readEach(
      BinaryReaders.Reader reader, DataType type, BytesVector pieces, Location file) {
    VectorBuilder out = VectorBuilder.of(type, pieces.size());
    ByteBuffer in = ByteBuffer.wrap(pieces.data());
    try {
      for (int row = 0; row < pieces.size(); row++) {
        int start = pieces.starts()[row];
        if (pieces.lengths()[row] == 0) {
          out.appendNull();
        } else {
          reader.read(in.limit(start + pieces.lengths()[row]).position(start), out);
        }
      }
    } catch (BufferUnderflowException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | ArithmeticException e) {
      throw FileFailures.damaged(file, "binary " + type, e);
    }
    return out.build();
  }
}
