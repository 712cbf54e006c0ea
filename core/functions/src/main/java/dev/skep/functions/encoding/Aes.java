package dev.skep.functions.encoding;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.string.TextBodies.TwoBytesToBytes;
import java.security.GeneralSecurityException;
import java.util.Set;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.SecretKeySpec;

/// AES in the mode that Hive uses, ECB with PKCS #5 padding, so that each reads what the other
/// wrote. For one thread.
final class Aes implements TwoBytesToBytes {
  private static final Set<Integer> KEY_LENGTHS = Set.of(16, 24, 32);

  private final int mode;
  private final Prepared<Cipher> ciphers = new Prepared<>(this::cipher);

  Aes(boolean encrypts) {
    mode = encrypts ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE;
  }

  @Override
  public void apply(Bytes value, Bytes key, BytesBuilder out) {
    if (!KEY_LENGTHS.contains(key.length())) {
      out.appendNull();
      return;
    }
    try {
      out.append(ciphers.of(key).doFinal(value.data(), value.start(), value.length()));
    } catch (BadPaddingException | IllegalBlockSizeException _) {
      out.appendNull();
    }
  }

  @SuppressWarnings("InsecureCryptoUsage")
  private Cipher cipher(Bytes key) {
    try {
      Cipher cipher = Cipher.getInstance("AES/ECB/PKCS5Padding");
      cipher.init(mode, new SecretKeySpec(key.toArray(), "AES"));
      return cipher;
    } catch (GeneralSecurityException failure) {
      throw SkepException.from(failure);
    }
  }
}
