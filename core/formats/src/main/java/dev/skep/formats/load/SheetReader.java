package dev.skep.formats.load;

import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Batch;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.BadFields;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SplitReader;
import dev.skep.formats.record.Origins;
import dev.skep.formats.text.ColumnParsers;
import dev.skep.storage.FileAccess;
import dev.skep.storage.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Translates a sheet's fields into Hive's own spelling, and parses that.
final class SheetReader implements SplitReader, Origins {
  private static final int RUN_CHARACTERS = 1 << 20;

  private final SheetFormat format;
  private final ReadRequest request;
  private final List<Spelling.Translator> translators;
  private final BadFields badFields = new BadFields();
  private final ColumnParsers parsers;
  private final SheetLayout.Rows source;
  private final List<Sheet.Row> run = new ArrayList<>();

  SheetReader(SheetFormat format, ReadRequest request, FileAccess files) {
    this.format = format;
    this.request = request;
    translators = format.spellings().stream().map(Spelling::translator).toList();
    parsers = ColumnParsers.delimited(request.schema(), format.syntax(), this, badFields);
    source = format.layout().open(files);
  }

  @Override
  public int next() {
    run.clear();
    for (long characters = 0; run.size() < Batch.MAX_ROWS && characters < RUN_CHARACTERS; ) {
      Sheet.Row row = source.next();
      if (row == null) {
        break;
      }
      run.add(row);
      characters += row.fields().stream().mapToInt(String::length).sum();
    }
    return run.size();
  }

  @Override
  public Vector read(int column, int[] rows, int count) {
    int position = request.columns().get(column);
    Sheet sheet = format.layout().sheet();
    Field field = request.schema().get(position);
    BytesBuilder text = new BytesBuilder(run.size());
    for (Sheet.Row row : run) {
      String value =
          SpellingChoice.valueOf(
              row.fields().get(position), field.type(), format.syntax().spellings().nullText());
      String translated = value == null ? null : translators.get(position).translate(value);
      if (value != null && translated == null) {
        throw SpellingChoice.unreadable(sheet, field, row.line(), value);
      }
      Values.append(Primitive.STRING, translated, text);
    }
    Vector values = parsers.parse(position, text.build());
    Optional<String> bad = badFields.first();
    if (bad.isPresent()) {
      throw sheet.refusal("a value does not fit its column: " + bad.get());
    }
    return values.select(rows, count);
  }

  @Override
  public Location file() {
    return format.layout().sheet().file().location();
  }

  /// A sheet knows its rows by line alone.
  @Override
  public long offsetOf(int row) {
    return run.get(row).line();
  }

  @Override
  public Supplier<String> placeOf(int row) {
    String place = "line " + offsetOf(row);
    return () -> place;
  }

  @Override
  public void close() {
    source.close();
  }
}
