package dev.skep.functions.encoding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.string.Utf8;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Set;

/// `encode` and `decode` for one character set.
record Transcoder(Charset charset, boolean extendsAscii) {
  static Transcoder named(Bytes name) {
    Charset charset = Charset.forName(name.toString(), null);
    if (charset == null || !charset.canEncode()) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE, "'" + name + "' is not a character set; try one such as UTF-8");
    }
    return new Transcoder(charset, Set.of(UTF_8, US_ASCII, ISO_8859_1).contains(charset));
  }

  void encode(Bytes text, BytesBuilder out) {
    if (extendsAscii && Utf8.isAscii(text)) {
      out.append(text);
      return;
    }
    try {
      ByteBuffer bytes =
          charset.newEncoder().encode(CharBuffer.wrap(text.toString().toCharArray()));
      out.append(bytes.array(), bytes.arrayOffset(), bytes.limit());
    } catch (CharacterCodingException failure) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "encode was given a character that " + charset + " lacks",
          failure);
    }
  }

  void decode(Bytes bytes, BytesBuilder out) {
    if (extendsAscii && Utf8.isAscii(bytes)) {
      out.append(bytes);
      return;
    }
    try {
      ByteBuffer source = ByteBuffer.wrap(bytes.data(), bytes.start(), bytes.length());
      out.append(charset.newDecoder().decode(source).toString());
    } catch (CharacterCodingException failure) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "decode was given bytes that are not text in " + charset,
          failure);
    }
  }
}
