package dev.skep.functions.encoding;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.BINARY;
import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.functions.string.TextRules.strict;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Bodies.BytesToLong;
import dev.skep.functions.kernel.Bodies.LongToBytes;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.string.TextBodies.TwoBytesToBytes;
import dev.skep.functions.string.TextRules;
import dev.skep.functions.string.Utf8;
import dev.skep.functions.typing.Parameters;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/// Conversions between text, bytes and their spellings.
public final class EncodingFunctions implements FunctionFamily {
  private static final int MOST_DESERIALIZED_BYTES = 64 << 20;

  @Override
  public String title() {
    return "Encodings";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "ascii",
                "ascii(text)",
                "The first byte of the text as a signed number, or 0 if it is empty."),
            strict(
                INT,
                () -> Kernel.loop(BytesToLong.class, text -> text.length() == 0 ? 0 : text.at(0)),
                Parameters::text)),
        new Scalar(
            Help.of(
                "chr",
                "chr(n)",
                "The character whose code is n modulo 256, or the empty string if n is negative."),
            strict(
                STRING,
                () -> Kernel.loop(LongToBytes.class, EncodingFunctions::character),
                Parameters::bigint)),
        new Scalar(
            Help.of(
                "hex",
                "hex(value)",
                "An integer, or the bytes of text or a binary value, in hexadecimal digits."),
            EncodingFunctions::bindHex),
        new Scalar(
            Help.of(
                "unhex",
                "unhex(text)",
                "The bytes that hexadecimal digits spell, or NULL if the text holds anything else."),
            strict(
                BINARY,
                () -> Kernel.loop(BytesToBytes.class, Hexadecimal::appendDecoded),
                Parameters::text)),
        new Scalar(
            Help.of("base64", "base64(binary)", "The bytes as Base64 text."),
            strict(
                STRING,
                () -> Kernel.loop(BytesToBytes.class, Base64Text::appendEncoded),
                TextRules::binary)),
        new Scalar(
            Help.of(
                "unbase64",
                "unbase64(text)",
                "The bytes that Base64 text spells. Other characters are skipped."),
            strict(
                BINARY,
                () -> Kernel.loop(BytesToBytes.class, Base64Text::appendDecoded),
                Parameters::text)),
        new Scalar(
            Help.of(
                "encode",
                "encode(text, charset)",
                "The bytes of the text in a character set, such as 'UTF-16' or 'ISO-8859-1'."),
            strict(BINARY, EncodingFunctions::encode, Parameters::onlyText, Parameters::onlyText)),
        new Scalar(
            Help.of(
                "decode",
                "decode(binary, charset)",
                "The text that the bytes spell in a character set."),
            strict(STRING, EncodingFunctions::decode, TextRules::binary, Parameters::onlyText)),
        new Scalar(
            Help.of(
                "deserialize",
                "deserialize(message, format)",
                "The text of a metastore's notification message: unpacked from Base64 and gzip if the format begins with 'gzip', and unchanged if it is 'json-0.2'."),
            strict(
                STRING,
                () -> Kernel.loop(TwoBytesToBytes.class, EncodingFunctions::deserialize),
                Parameters::onlyText,
                Parameters::onlyText)));
  }

  private static void character(long code, BytesBuilder out) {
    if (code >= 0) {
      Utf8.write((int) (code & 0xFF), out);
    }
    out.endValue();
  }

  private static BoundScalar bindHex(CallSite call) {
    call.requireArity(1);
    if (call.type(0).isIntegral()) {
      return BoundScalar.strict(
          List.of(BIGINT), STRING, () -> Kernel.loop(LongToBytes.class, Hexadecimal::appendNumber));
    }
    if (call.type(0) == Primitive.BOOLEAN) {
      throw Parameters.mustBe(call, 0, "a number, text or binary");
    }
    return BoundScalar.strict(
        List.of(TextRules.textOrBinary(call, 0)),
        STRING,
        () -> Kernel.loop(BytesToBytes.class, Hexadecimal::appendUpper));
  }

  private static Kernel encode() {
    Prepared<Transcoder> charsets = new Prepared<>(Transcoder::named);
    return Kernel.loop(
        TwoBytesToBytes.class, (text, name, out) -> charsets.of(name).encode(text, out));
  }

  private static Kernel decode() {
    Prepared<Transcoder> charsets = new Prepared<>(Transcoder::named);
    return Kernel.loop(
        TwoBytesToBytes.class, (bytes, name, out) -> charsets.of(name).decode(bytes, out));
  }

  private static void deserialize(Bytes message, Bytes formatName, BytesBuilder out) {
    String format = formatName.toString().strip().toLowerCase(Locale.ROOT);
    if (format.isEmpty() || format.equals("json-0.2")) {
      out.append(message);
      return;
    }
    if (!format.startsWith("gzip")) {
      throw invalid("deserialize knows the formats gzip and json-0.2, not '" + format + "'", null);
    }
    InputStream encoded =
        new ByteArrayInputStream(message.data(), message.start(), message.length());
    try (InputStream text = new GZIPInputStream(Base64.getMimeDecoder().wrap(encoded))) {
      out.append(text.readNBytes(MOST_DESERIALIZED_BYTES));
      if (text.read() >= 0) {
        throw invalid("deserialize was given a message that unpacks to over 64 MB", null);
      }
    } catch (IOException failure) {
      throw invalid("deserialize was given a message that is not gzip in Base64", failure);
    }
  }

  private static SkepException invalid(String detail, @Nullable Exception cause) {
    return new SkepException(ErrorCode.INVALID_VALUE, detail, cause);
  }
}
