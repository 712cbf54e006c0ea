package dev.skep.formats.sequence;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.formats.BadFields;
import dev.skep.formats.binary.BinaryPrinters;
import dev.skep.formats.binary.BinaryReaders;
import dev.skep.formats.binary.BinaryRows;
import dev.skep.formats.record.Origins;
import dev.skep.formats.text.ColumnParsers;
import dev.skep.formats.text.DelimitedRows;
import dev.skep.functions.text.ValuePrinter;
import java.io.Serializable;
import java.util.List;

/// How the bytes of an RCFile's cell stand for a value.
public sealed interface CellSyntax extends Serializable {
  /// For one thread.
  @FunctionalInterface
  interface Parser {
    FlatVector parse(int position, BytesVector cells);
  }

  Parser parser(List<Field> schema, Origins origins, BadFields badFields);

  /// One for each column; they take NULL too.
  List<ValuePrinter> printers(List<Field> schema);

  /// ColumnarSerDe: fields of delimited text.
  record Text(DelimitedRows rows) implements CellSyntax {
    @Override
    public Parser parser(List<Field> schema, Origins origins, BadFields badFields) {
      return ColumnParsers.delimited(schema, rows, origins, badFields)::parse;
    }

    @Override
    public List<ValuePrinter> printers(List<Field> schema) {
      return rows.cellPrinters(schema);
    }
  }

  /// LazyBinaryColumnarSerDe. An empty cell is NULL, so empty text is a byte that UTF-8 cannot
  /// begin with.
  record Packed() implements CellSyntax {
    private static final byte EMPTY_TEXT = (byte) 0xBF;

    @Override
    public Parser parser(List<Field> schema, Origins origins, BadFields badFields) {
      List<BinaryReaders.Reader> readers =
          schema.stream().map(column -> reader(column.type())).toList();
      return (position, cells) ->
          BinaryRows.readEach(
              readers.get(position), schema.get(position).type(), cells, origins.file());
    }

    @Override
    public List<ValuePrinter> printers(List<Field> schema) {
      return schema.stream().map(Packed::printer).toList();
    }

    private static BinaryReaders.Reader reader(DataType type) {
      BinaryReaders.Reader bare = BinaryReaders.bare(type);
      return type.isText()
          ? (in, out) ->
              bare.read(
                  in.remaining() == 1 && in.get(in.position()) == EMPTY_TEXT
                      ? in.position(in.limit())
                      : in,
                  out)
          : bare;
    }

    private static ValuePrinter printer(Field column) {
      ValuePrinter bare = BinaryPrinters.bare(column.type());
      return (vector, row, out) -> {
        if (vector.isNull(row)) {
          return;
        }
        int start = out.position();
        bare.write(vector, row, out);
        if (out.position() == start) {
          if (column.type() == Primitive.BINARY) {
            throw new SkepException(
                ErrorCode.INVALID_VALUE,
                "An RCFile cannot hold the empty value of the BINARY column %s; store the table as Parquet or ORC"
                    .formatted(column.name()));
          }
          out.write(EMPTY_TEXT);
        }
      };
    }
  }
}
