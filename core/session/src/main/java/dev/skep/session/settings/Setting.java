package dev.skep.session.settings;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;

/// One line of the [SettingTable].
///
/// @param key a whole name, or a prefix that ends in `*`
/// @param fallback the value that holds until one is set; empty if there is none
/// @param meaning what the setting does or, for a refused one, what to do instead
public record Setting(
    String key, Treatment treatment, String fallback, ValueRule rule, String meaning) {
  public enum Treatment {
    HONOURED,
    /// Accepted without a word, since it cannot change a result.
    IGNORED,
    /// Accepted only with the values that ask for nothing that Skep lacks.
    REFUSED
  }

  boolean covers(String name) {
    return isPrefix() ? name.startsWith(key.substring(0, key.length() - 1)) : name.equals(key);
  }

  boolean isPrefix() {
    return key.endsWith("*");
  }

  /// Throws unless the value is allowed.
  void check(String value) {
    if (rule.test().test(value)) {
      return;
    }
    String assignment = key + "=" + Secrets.mask(key, value);
    throw treatment == Treatment.REFUSED
        ? new SkepException(
            ErrorCode.NOT_SUPPORTED, "The setting " + assignment + " is not supported: " + meaning)
        : new SkepException(
            ErrorCode.INVALID_SETTING,
            "Invalid setting " + assignment + ": the value must be " + rule.description());
  }
}
