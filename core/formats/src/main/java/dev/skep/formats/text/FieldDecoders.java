package dev.skep.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.text.BooleanParser;
import dev.skep.functions.text.DateParser;
import dev.skep.functions.text.DecimalParser;
import dev.skep.functions.text.DoubleParser;
import dev.skep.functions.text.IntegerParser;
import dev.skep.functions.text.IntervalParser;
import dev.skep.functions.text.TextLengths;
import dev.skep.functions.text.TimestampParser;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/// Makes the decoder for each type. A nested column is cut into a column of its members' fields,
/// which is decoded in turn.
final class FieldDecoders {
  private final Delimiters delimiters;
  private final Spellings spellings;
  private final FieldDecoder.Failures failures;
  private final byte[] nullText;

  FieldDecoders(Delimiters delimiters, Spellings spellings, FieldDecoder.Failures failures) {
    this.delimiters = delimiters;
    this.spellings = spellings;
    this.failures = failures;
    nullText = spellings.nullText().getBytes(UTF_8);
  }

  /// @param level how many separators the values around this one use
  FieldDecoder of(DataType type, int level) {
    FieldDecoder present = neverNull(type, level);
    return fields -> present.decode(withNulls(fields));
  }

  /// Like [#of], but no text stands for NULL as the whole field.
  FieldDecoder neverNull(DataType type, int level) {
    return switch (type) {
      case ArrayType array -> NestedFields.array(delimiters, level, of(array.element(), level + 1));
      case MapType map ->
          NestedFields.map(delimiters, level, of(map.key(), level + 2), of(map.value(), level + 2));
      case StructType struct ->
          NestedFields.struct(delimiters, level, ofEach(struct.types(), level + 1));
      case UnionType union ->
          NestedFields.union(delimiters, level, ofEach(union.storage().types(), level + 1));
      case CharType _, VarcharType _ -> fields -> TextLengths.limit(unescape(fields), type);
      case DecimalType decimal -> parsed(new DecimalParser(decimal).kernel());
      case Primitive primitive -> ofPrimitive(primitive);
    };
  }

  private List<FieldDecoder> ofEach(List<DataType> types, int level) {
    return types.stream().map(type -> of(type, level)).toList();
  }

  private FieldDecoder ofPrimitive(Primitive type) {
    return switch (type) {
      case VOID -> fields -> ConstantVector.ofNull(type, fields.size()).flatten();
      case STRING -> this::unescape;
      case BINARY -> spellings.base64() ? fields -> decodeBase64(unescape(fields)) : this::unescape;
      case BOOLEAN ->
          parsed(
              new BooleanParser(
                      spellings.letterBooleans()
                          ? BooleanParser.Spelling.WORDS_AND_LETTERS
                          : BooleanParser.Spelling.WORDS)
                  .kernel());
      case TINYINT, SMALLINT, INT, BIGINT -> parsed(new IntegerParser(type, false).kernel());
      case FLOAT, DOUBLE -> parsed(new DoubleParser(type).kernel());
      case DATE -> parsed(new DateParser().kernel());
      case TIMESTAMP -> parsed(TimestampFormats.parser(spellings.timestampFormats()).kernel());
      case TIMESTAMP_LOCAL_ZONE -> parsed(TimestampParser.forInstant(spellings.zone()).kernel());
      case INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> parsed(new IntervalParser(type).kernel());
    };
  }

  private FieldDecoder parsed(Kernel parser) {
    return fields -> {
      FlatVector values = parser.apply(new Vector[] {unescape(fields)}, fields.size()).flatten();
      boolean[] nulls = values.nulls();
      for (int row = 0; nulls != null && row < fields.size(); row++) {
        if (nulls[row] && fields.lengths()[row] > 0 && !fields.isNull(row)) {
          failures.add(fields.starts()[row], fields.lengths()[row]);
        }
      }
      return values;
    };
  }

  private BytesVector withNulls(BytesVector fields) {
    byte[] data = fields.data();
    int[] starts = fields.starts();
    int[] lengths = fields.lengths();
    int length = nullText.length;
    // Lengths alone, which are compared many at a time, clear most columns.
    int nearest = Integer.MAX_VALUE;
    for (int row = 0; row < fields.size(); row++) {
      nearest = Math.min(nearest, lengths[row] ^ length);
    }
    if (nearest > 0) {
      return fields;
    }
    int first = length == 0 ? 0 : nullText[0];
    boolean[] nulls = fields.nulls();
    for (int row = 0; row < fields.size(); row++) {
      int start = starts[row];
      // The first byte is tested before the length, as it is the easier to predict.
      if ((length == 0 || (start < data.length && data[start] == first))
          && lengths[row] == length
          && Arrays.equals(data, start, start + length, nullText, 0, length)) {
        if (nulls == null || nulls == fields.nulls()) {
          nulls = nulls == null ? new boolean[fields.size()] : nulls.clone();
        }
        nulls[row] = true;
      }
    }
    return fields.withNulls(nulls);
  }

  private BytesVector unescape(BytesVector fields) {
    if (!delimiters.escapes()) {
      return fields;
    }
    byte[] data = fields.data();
    BytesBuilder out = new BytesBuilder(fields.size());
    for (int row = 0; row < fields.size(); row++) {
      int end = fields.starts()[row] + fields.lengths()[row];
      byte[] target = out.reserve(fields.lengths()[row]);
      int written = out.position();
      for (int position = fields.starts()[row]; position < end; position++) {
        byte unit = data[position];
        if (unit == delimiters.escape() && position + 1 < end) {
          unit = data[++position];
          unit = unit == 'n' ? (byte) '\n' : unit == 'r' ? (byte) '\r' : unit;
        }
        target[written++] = unit;
      }
      out.moveTo(written);
      out.endValue();
    }
    return out.build().withNulls(fields.nulls());
  }

  /// A field that is not Base64 is taken as it stands.
  private static BytesVector decodeBase64(BytesVector fields) {
    BytesBuilder out = new BytesBuilder(fields.size());
    Bytes field = new Bytes();
    for (int row = 0; row < fields.size(); row++) {
      fields.getBytes(row, field);
      try {
        out.append(fields.isNull(row) ? new byte[0] : Base64.getDecoder().decode(field.toArray()));
      } catch (IllegalArgumentException _) {
        out.append(field);
      }
    }
    return out.build().withNulls(fields.nulls());
  }
}
