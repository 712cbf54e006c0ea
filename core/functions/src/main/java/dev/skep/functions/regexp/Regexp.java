package dev.skep.functions.regexp;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Needle;
import dev.skep.functions.string.Utf8;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// A compiled regular expression, for one thread.
final class Regexp {
  private static final Pattern PLAIN_TEXT =
      Pattern.compile("(?:[^\\\\.\\[\\]{}()*+?^$|]|\\\\\\p{Punct})++");

  private final Pattern pattern;
  private final int groups;
  private final Search search;
  private long texts;
  private @Nullable RunSearch runs;

  Regexp(Bytes expression) {
    String source = expression.toString();
    try {
      pattern = Pattern.compile(source);
    } catch (PatternSyntaxException failure) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "'" + source + "' is not a regular expression: " + failure.getDescription(),
          failure);
    }
    groups = pattern.matcher("").groupCount();
    search =
        PLAIN_TEXT.matcher(source).matches()
            ? new LiteralSearch(Needle.of(Bytes.of(source.replaceAll("\\\\(.)", "$1"))))
            : new JavaSearch(pattern);
  }

  /// The matches in `text`, valid until the next call.
  Search in(Bytes text) {
    if (texts++ == JavaSearch.TEXTS_BEFORE_AUTOMATON && search instanceof JavaSearch) {
      runs = RunSearch.of(pattern.pattern(), groups).orElse(null);
    }
    Search chosen = runs != null && Utf8.isAscii(text) ? runs : search;
    chosen.reset(text);
    return chosen;
  }

  boolean occursIn(Bytes text) {
    return search.occursIn(text);
  }

  int groups() {
    return groups;
  }

  int group(long number) {
    if (number < 0 || number > groups) {
      throw noGroup(Long.toString(number));
    }
    return (int) number;
  }

  int group(String name) {
    Integer number = pattern.namedGroups().get(name);
    if (number == null) {
      throw noGroup(name);
    }
    return number;
  }

  private SkepException noGroup(String group) {
    return new SkepException(
        ErrorCode.INVALID_VALUE,
        "The regular expression '%s' has no group %s; group 0 is the whole match"
            .formatted(pattern, group));
  }
}
