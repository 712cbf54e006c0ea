package dev.skep.functions.encoding;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.BINARY;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.functions.string.TextRules.strict;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Bodies.BytesToLong;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.TextBodies.TwoBytesToBytes;
import dev.skep.functions.string.TextRules;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;

/// Digests, checksums and encryption.
public final class DigestFunctions implements FunctionFamily {
  private static final Set<Long> SHA_VARIANTS = Set.of(1L, 224L, 256L, 384L, 512L);

  @Override
  public String title() {
    return "Digests and encryption";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        digest("md5", "md5", "MD5"),
        digest("sha1 sha", "sha1", "SHA-1"),
        new Scalar(
            Help.of(
                "sha2",
                "sha2(value, bits)",
                "The SHA-2 digest of text or a binary value in hexadecimal digits. The bits are 224, 256, 384 or 512, and 0 means 256."),
            DigestFunctions::bindSha2),
        new Scalar(
            Help.of("crc32", "crc32(value)", "The CRC-32 checksum of text or a binary value."),
            strict(BIGINT, DigestFunctions::checksum, TextRules::textOrBinary)),
        new Scalar(
            Help.of(
                "aes_encrypt",
                "aes_encrypt(value, key)",
                "Text or a binary value encrypted with AES in ECB mode, so equal values give equal results. NULL unless the key has 16, 24 or 32 bytes."),
            strict(
                BINARY,
                () -> Kernel.loop(TwoBytesToBytes.class, new Aes(true)),
                Parameters::bytes,
                Parameters::bytes)),
        new Scalar(
            Help.of(
                "aes_decrypt",
                "aes_decrypt(binary, key)",
                "The bytes that aes_encrypt was given, or NULL if the key does not fit."),
            strict(
                BINARY,
                () -> Kernel.loop(TwoBytesToBytes.class, new Aes(false)),
                TextRules::binary,
                Parameters::bytes)));
  }

  private static Scalar digest(String names, String name, String algorithm) {
    return new Scalar(
        Help.of(
            names,
            name + "(value)",
            "The " + algorithm + " digest of text or a binary value in hexadecimal digits."),
        strict(
            STRING,
            () -> Kernel.loop(BytesToBytes.class, new Digest(algorithm)),
            TextRules::textOrBinary));
  }

  private static BoundScalar bindSha2(CallSite call) {
    List<DataType> parameters = Parameters.of(call, 2, Parameters::bytes, Parameters::integral);
    if (!call.arguments().get(1).isConstant()) {
      throw Parameters.mustBe(call, 1, "a constant");
    }
    Optional<Long> bits =
        call.constant(1, Long.class)
            .map(given -> given == 0 ? 256 : given)
            .filter(SHA_VARIANTS::contains);
    return BoundScalar.strict(
        parameters,
        STRING,
        () ->
            bits.isPresent()
                ? Kernel.loop(BytesToBytes.class, new Digest("SHA-" + bits.get()))
                : (_, size) -> ConstantVector.ofNull(STRING, size));
  }

  private static Kernel checksum() {
    CRC32 checksum = new CRC32();
    return Kernel.loop(
        BytesToLong.class,
        value -> {
          checksum.reset();
          checksum.update(value.data(), value.start(), value.length());
          return checksum.getValue();
        });
  }
}
