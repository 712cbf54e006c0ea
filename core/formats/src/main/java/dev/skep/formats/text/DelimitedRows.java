package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.type.Field;
import dev.skep.columns.vector.BytesVector;
import dev.skep.formats.BadFields;
import dev.skep.formats.record.Origins;
import dev.skep.formats.record.RowPrinter;
import dev.skep.formats.record.RowSyntax;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.text.ValuePrinter;
import java.util.List;
import java.util.Map;

/// Rows as fields with delimiters between them.
public record DelimitedRows(Delimiters delimiters, Spellings spellings) implements RowSyntax {
  public static DelimitedRows of(Map<String, String> properties, FunctionContext context) {
    String field = fieldDelimiter(properties);
    // Delimiters are sought after a file has been turned into UTF-8.
    boolean isRecoded =
        !LineFiles.charset(properties).equals(UTF_8) && field.charAt(0) > Byte.MAX_VALUE;
    byte[] bytes =
        isRecoded
            ? field.substring(0, 1).getBytes(UTF_8)
            : new byte[] {(byte) Delimiters.singleByte(field, 1)};
    return new DelimitedRows(Delimiters.of(properties, bytes), Spellings.of(properties, context));
  }

  static DelimitedRows multiDelimited(Map<String, String> properties, FunctionContext context) {
    return properties.getOrDefault("field.delim", "").isEmpty()
        ? of(properties, context)
        : new DelimitedRows(
            Delimiters.of(properties, fieldDelimiter(properties).getBytes(UTF_8)),
            Spellings.of(properties, context));
  }

  @Override
  public RowSyntax.Parser parser(List<Field> schema, Origins origins, BadFields badFields) {
    ColumnParsers columns = ColumnParsers.delimited(schema, this, origins, badFields);
    byte separator = delimiters.fieldBytes()[0];
    return records -> {
      List<BytesVector> fields =
          NestedFields.parts(
              records, delimiters, separator, schema.size(), delimiters.lastTakesRest());
      return position -> columns.parse(position, fields.get(position));
    };
  }

  @Override
  public RowPrinter printer(List<Field> schema) {
    return new RowEncoder(this, schema, RowEncoder.Framing.RECORD);
  }

  /// For each column, what prints it where nothing need part it from the next.
  public List<ValuePrinter> cellPrinters(List<Field> schema) {
    return new RowEncoder(this, schema, RowEncoder.Framing.CELL).columns();
  }

  private static String fieldDelimiter(Map<String, String> properties) {
    String field =
        properties.getOrDefault("field.delim", properties.getOrDefault("serialization.format", ""));
    return field.isEmpty() ? "\001" : field;
  }
}
