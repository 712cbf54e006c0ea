package dev.skep.formats.text;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.text.ValuePrinter;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/// How a text table spells its values.
///
/// @param nullText what stands for NULL
/// @param timestampFormats patterns to try before the usual one; `millis` is milliseconds since
///   1970
/// @param letterBooleans whether `t`, `f`, `1` and `0` are booleans
/// @param base64 whether a BINARY field is decoded from Base64
/// @param zone of a TIMESTAMP WITH LOCAL TIME ZONE that names none
public record Spellings(
    String nullText,
    List<String> timestampFormats,
    boolean letterBooleans,
    boolean base64,
    ZoneId zone)
    implements Serializable {
  static final String BASE64 = "hive.serialization.decode.binary.as.base64";
  private static final String LETTER_BOOLEANS = "hive.lazysimple.extended_boolean_literal";

  static Spellings of(Map<String, String> properties, FunctionContext context) {
    return new Spellings(
        properties.getOrDefault("serialization.null.format", "\\N"),
        Arrays.stream(properties.getOrDefault("timestamp.formats", "").split("(?<!\\\\),", -1))
            .filter(format -> !format.isBlank())
            .map(format -> format.replace("\\,", ","))
            .toList(),
        Boolean.parseBoolean(properties.get(LETTER_BOOLEANS))
            || context.isEnabled(LETTER_BOOLEANS, false),
        Boolean.parseBoolean(properties.getOrDefault(BASE64, "true")),
        context.zone());
  }

  /// For the values of a primitive type.
  ValuePrinter printer(DataType type) {
    return type == Primitive.BINARY && base64
        ? Spellings::writeBase64
        : ValuePrinter.of(type, zone);
  }

  private static void writeBase64(Vector vector, int row, BytesBuilder out) {
    byte[] encoded = Base64.getEncoder().encode(vector.getBytes(row, new Bytes()).toArray());
    out.write(encoded, 0, encoded.length);
  }
}
