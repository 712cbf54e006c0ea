package dev.skep.formats.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.VectorBuilder;
import dev.skep.formats.BadFields;
import dev.skep.formats.record.Origins;
import dev.skep.formats.record.RowPrinter;
import dev.skep.formats.record.RowSyntax;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.text.ValuePrinter;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Rows as JsonSerDe has them: one object on each line, whose keys name columns in any letter case.
/// Keys that name none are ignored.
public record JsonRows(Spellings spellings) implements RowSyntax {
  static final JsonFactory JSON = new JsonFactory();

  public static JsonRows of(Map<String, String> properties, FunctionContext context) {
    Map<String, String> all = new HashMap<>(properties);
    all.put(
        Spellings.BASE64,
        Boolean.toString(!"rawstring".equalsIgnoreCase(properties.get("json.binary.format"))));
    return new JsonRows(Spellings.of(all, context));
  }

  @Override
  public RowSyntax.Parser parser(List<Field> schema, Origins origins, BadFields badFields) {
    StructType type = new StructType(schema);
    JsonReaders.Reader reader = JsonReaders.of(type);
    ColumnParsers columns = ColumnParsers.plain(schema, spellings, origins, badFields);
    return records -> {
      VectorBuilder rows = VectorBuilder.of(JsonReaders.asText(type), records.size());
      for (int row = 0; row < records.size(); row++) {
        try (JsonParser json =
            JSON.createParser(records.data(), records.starts()[row], records.lengths()[row])) {
          json.nextToken();
          reader.read(json, rows);
        } catch (IOException e) {
          throw new SkepException(
              ErrorCode.BAD_FILE,
              "Cannot read %s, %s as one JSON object of the table's columns: %s"
                  .formatted(
                      origins.file(),
                      origins.placeOf(row).get(),
                      e instanceof JsonProcessingException bad
                          ? bad.getOriginalMessage()
                          : e.getMessage()),
              e);
        }
      }
      StructVector text = (StructVector) rows.build();
      return position -> columns.parseLeaves(position, text.project(position).flatten());
    };
  }

  @Override
  public RowPrinter printer(List<Field> schema) {
    ValuePrinter object = new JsonPrinters(spellings).of(new StructType(schema));
    return (batch, row, out) ->
        object.write(new StructVector(batch.size(), batch.columns(), null), row, out);
  }
}
