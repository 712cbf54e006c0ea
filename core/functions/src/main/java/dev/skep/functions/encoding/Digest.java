package dev.skep.functions.encoding;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/// Appends the digest of a value in hexadecimal digits. For one thread.
public final class Digest implements BytesToBytes {
  private final MessageDigest algorithm;
  private final Bytes digest;

  /// @param name one that every Java platform has
  public Digest(String name) {
    try {
      algorithm = MessageDigest.getInstance(name);
    } catch (NoSuchAlgorithmException failure) {
      throw SkepException.from(failure);
    }
    int length = algorithm.getDigestLength();
    digest = new Bytes().set(new byte[length], 0, length);
  }

  @Override
  public void apply(Bytes value, BytesBuilder out) {
    algorithm.update(value.data(), value.start(), value.length());
    try {
      algorithm.digest(digest.data(), 0, digest.length());
    } catch (DigestException failure) {
      throw SkepException.from(failure);
    }
    Hexadecimal.appendLower(digest, out);
  }
}
