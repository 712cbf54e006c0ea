package dev.skep.session.settings;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/// Keeps passwords and keys out of what is shown of settings and properties.
public final class Secrets {
  private static final String MASK = "****";
  private static final String WORDS = "passw(or)?d|pwd|secret|credential|token(?!s|iz)";
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?!(old)?pwd$).*(" + WORDS + "|(access|account|api|encryption|private)[._-]?key|jaas).*",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern SECRET_IN_VALUE =
      Pattern.compile(
          "(?<before>("
              + WORDS
              + ")[\\w.]{0,20}=|://[^/:@\\s]{0,200}:(?=[^/@\\s]{1,200}@))[^;&@\\s]+",
          Pattern.CASE_INSENSITIVE);

  private Secrets() {}

  public static boolean isSecret(String key) {
    return SECRET_KEY.matcher(key).matches();
  }

  /// The value as it may be shown: hidden if the key names a secret, and without any password that
  /// a URL in it holds.
  public static String mask(String key, String value) {
    return isSecret(key) ? MASK : SECRET_IN_VALUE.matcher(value).replaceAll("${before}" + MASK);
  }

  /// The properties as they may be shown, sorted by key.
  public static Map<String, String> mask(Map<String, String> properties) {
    Map<String, String> masked = new TreeMap<>(properties);
    masked.replaceAll(Secrets::mask);
    return masked;
  }
}
