package dev.skep.formats.text;

import dev.skep.functions.FunctionContext;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.Arrays;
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
        Boolean.parseBoolean(
            properties.getOrDefault("hive.serialization.decode.binary.as.base64", "true")),
        context.zone());
  }
}
