package dev.skep.functions.string;

import static dev.skep.columns.type.Primitive.BINARY;
import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.functions.string.TextRules.strict;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.BytesToLong;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.TextBodies.BytesAndLongToLong;
import dev.skep.functions.string.TextBodies.BytesAndLongsToLong;
import dev.skep.functions.string.TextBodies.TwoBytesAndLongToLong;
import dev.skep.functions.string.TextBodies.TwoBytesToLong;
import dev.skep.functions.typing.Parameters;
import java.util.BitSet;
import java.util.List;

/// Measuring, cutting and joining text.
public final class StringFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Strings";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "length",
                "length(value)",
                "The number of characters in text, or of bytes in a binary value."),
            call -> bindLength(call, call.types().contains(BINARY))),
        new Scalar(
            Help.of(
                "character_length char_length",
                "character_length(value)",
                "The number of characters in text, or in a binary value read as UTF-8."),
            call -> bindLength(call, false)),
        new Scalar(
            Help.of(
                "octet_length",
                "octet_length(value)",
                "The number of bytes in a binary value, or in text as UTF-8."),
            call -> bindLength(call, true)),
        new Scalar(
            Help.of(
                "substr substring mid",
                "substr(value, start[, length])",
                "The part of text or a binary value that begins at start, counted from 1, or from the end if negative."),
            StringFunctions::bindSubstring),
        new Scalar(
            Help.of(
                "substring_index",
                "substring_index(text, delimiter, count)",
                "The text before that occurrence of the delimiter; for a negative count, the text after that occurrence from the end."),
            strict(
                STRING,
                StringFunctions::toDelimiter,
                Parameters::onlyText,
                Parameters::onlyText,
                Parameters::bigint)),
        new Scalar(
            Help.of(
                "concat",
                "concat(value, ...)",
                "The values one after another, or NULL if one is NULL. Also written a || b."),
            Concatenation::bind),
        new Scalar(
            Help.of(
                "concat_ws",
                "concat_ws(separator, text or array, ...)",
                "The texts and array elements with the separator between them. A NULL argument is left out, and a NULL element reads 'null'."),
            Concatenation::bindWithSeparator),
        letterCase("upper ucase", "upper", true),
        letterCase("lower lcase", "lower", false),
        trim("trim", "both ends", true, true),
        trim("ltrim", "its start", true, false),
        trim("rtrim", "its end", false, true));
  }

  private static BoundScalar bindLength(CallSite call, boolean inBytes) {
    return BoundScalar.strict(
        Parameters.of(call, 1, Parameters::bytes),
        INT,
        () ->
            inBytes
                ? Kernel.loop(BytesToLong.class, Bytes::length)
                : Kernel.loop(BytesToLong.class, Utf8::length));
  }

  private static BoundScalar bindSubstring(CallSite call) {
    List<DataType> parameters =
        Parameters.of(call, 2, TextRules::textOrBinary, Parameters::bigint, Parameters::bigint);
    Kernel kernel;
    if (call.arity() == 3) {
      kernel =
          Slices.loop(
              BytesAndLongsToLong.class,
              call.type(0) == BINARY ? Substrings::ofBinary : Substrings::ofText);
    } else {
      kernel =
          Slices.loop(
              BytesAndLongToLong.class,
              call.type(0) == BINARY
                  ? (value, start) -> Substrings.ofBinary(value, start, Long.MAX_VALUE)
                  : (value, start) -> Substrings.ofText(value, start, Long.MAX_VALUE));
    }
    return BoundScalar.strict(parameters, parameters.getFirst(), () -> kernel);
  }

  private static Kernel toDelimiter() {
    Prepared<Needle> needle = new Prepared<>(Needle::of);
    return Slices.loop(
        TwoBytesAndLongToLong.class,
        (text, delimiter, count) -> Substrings.toDelimiter(text, needle.of(delimiter), count));
  }

  private static Scalar letterCase(String names, String name, boolean toUpper) {
    return new Scalar(
        Help.of(names, name + "(text)", "The text in " + name + " case."),
        call -> {
          List<DataType> parameters = Parameters.of(call, 1, TextRules::sizedText);
          DataType type = parameters.getFirst();
          return BoundScalar.strict(
              parameters, type, () -> TextRules.limitedTo(type, new LetterCase(toUpper)));
        });
  }

  private static Scalar trim(String name, String where, boolean leading, boolean trailing) {
    return new Scalar(
        Help.of(
            name,
            name + "(text[, characters])",
            "The text without spaces, or without any of the given characters, at " + where + "."),
        call ->
            BoundScalar.strict(
                Parameters.of(call, 1, Parameters::text, Parameters::text),
                STRING,
                () ->
                    call.arity() == 1
                        ? Slices.loop(
                            BytesToLong.class,
                            text -> Substrings.trimSpaces(text, leading, trailing))
                        : trimCharacters(leading, trailing)));
  }

  private static Kernel trimCharacters(boolean leading, boolean trailing) {
    Prepared<BitSet> set = new Prepared<>(Substrings::codePoints);
    return Slices.loop(
        TwoBytesToLong.class,
        (text, characters) -> Substrings.trim(text, set.of(characters), leading, trailing));
  }
}
