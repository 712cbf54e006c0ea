package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.StructType;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.BadFields;
import dev.skep.formats.record.Origins;
import dev.skep.storage.Location;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Parses the text of a table's columns, and reports the fields that do not parse. For one thread.
public final class ColumnParsers {
  private static final int SHOWN_BYTES = 40;

  private final List<Field> schema;
  private final Origins origins;
  private final BadFields badFields;
  private final FieldDecoders factory;
  private final boolean hasNullText;
  private final @Nullable FieldDecoder[] decoders;

  // Of the column that is being parsed.
  private int failures;
  private int firstStart;
  private int firstLength;

  private ColumnParsers(
      List<Field> schema,
      Delimiters delimiters,
      Spellings spellings,
      boolean hasNullText,
      Origins origins,
      BadFields badFields) {
    this.schema = schema;
    this.origins = origins;
    this.badFields = badFields;
    this.hasNullText = hasNullText;
    factory = new FieldDecoders(delimiters, spellings, this::countFailure);
    decoders = new FieldDecoder[schema.size()];
  }

  /// For fields as they stand in delimited text.
  public static ColumnParsers delimited(
      List<Field> schema, DelimitedRows syntax, Origins origins, BadFields badFields) {
    return new ColumnParsers(
        schema, syntax.delimiters(), syntax.spellings(), true, origins, badFields);
  }

  /// For fields that have no escapes, and no text that stands for NULL.
  static ColumnParsers plain(
      List<Field> schema, Spellings spellings, Origins origins, BadFields badFields) {
    return new ColumnParsers(schema, Delimiters.USUAL, spellings, false, origins, badFields);
  }

  /// @param fields one for each row of the run, in the order in which they lie in their array
  public FlatVector parse(int position, BytesVector fields) {
    return parse(position, fields, IntUnaryOperator.identity());
  }

  /// @param rowOf gives each field's row in the run
  FlatVector parse(int position, BytesVector fields, IntUnaryOperator rowOf) {
    FieldDecoder decoder = decoders[position];
    if (decoder == null) {
      DataType type = schema.get(position).type();
      decoder = hasNullText ? factory.of(type, 0) : factory.neverNull(type, 0);
      decoders[position] = decoder;
    }
    return parse(position, decoder, fields, rowOf);
  }

  private FlatVector parse(
      int position, FieldDecoder decoder, BytesVector fields, IntUnaryOperator rowOf) {
    failures = 0;
    FlatVector values = decoder.decode(fields);
    if (failures > 0) {
      int index = 0;
      while (fields.isNull(index)
          || fields.starts()[index] + fields.lengths()[index] <= firstStart) {
        index++;
      }
      Field column = schema.get(position);
      report(
          failures,
          rowOf.applyAsInt(index),
          position,
          new Bytes().set(fields.data(), firstStart, firstLength),
          "column %s (%s)".formatted(column.name(), column.type()));
    }
    return values;
  }

  /// For a column that has its shape already, with text for every primitive value.
  FlatVector parseLeaves(int position, FlatVector text) {
    return parseLeaves(position, schema.get(position).type(), text, IntUnaryOperator.identity());
  }

  private FlatVector parseLeaves(
      int position, DataType type, FlatVector text, IntUnaryOperator rowOf) {
    if (text instanceof BytesVector fields) {
      return parse(position, factory.neverNull(type, 0), fields, rowOf);
    }
    if (text instanceof StructVector struct) {
      List<DataType> types = ((StructType) type).types();
      List<Vector> members =
          IntStream.range(0, types.size())
              .<Vector>mapToObj(
                  i -> parseLeaves(position, types.get(i), struct.fields().get(i).flatten(), rowOf))
              .toList();
      return new StructVector(struct.size(), members, struct.nulls());
    }
    ArrayVector array = (ArrayVector) text;
    IntUnaryOperator rowOfElement =
        element ->
            rowOf.applyAsInt(
                IntStream.range(0, array.size())
                    .filter(i -> element < array.starts()[i] + array.lengths()[i])
                    .findFirst()
                    .orElseThrow());
    DataType element = type instanceof MapType map ? map.entry() : ((ArrayType) type).element();
    ArrayVector parsed =
        array.withElements(
            parseLeaves(position, element, array.elements().flatten(), rowOfElement));
    return type instanceof MapType ? NestedFields.withDistinctKeys(parsed) : parsed;
  }

  /// Reports some fields, of which the first is `text`, at `position` in its row.
  void report(long count, int row, int position, Bytes text, String detail) {
    String shown =
        new String(text.data(), text.start(), Math.min(text.length(), SHOWN_BYTES), UTF_8)
            + (text.length() > SHOWN_BYTES ? "..." : "");
    Location file = origins.file();
    Supplier<String> place = origins.placeOf(row);
    badFields.report(
        count,
        file,
        origins.offsetOf(row) + position,
        () -> "%s in %s, %s, %s".formatted(Shown.quoted(shown), file, place.get(), detail));
  }

  private void countFailure(int start, int length) {
    if (failures++ == 0 || start < firstStart) {
      firstStart = start;
      firstLength = length;
    }
  }
}
