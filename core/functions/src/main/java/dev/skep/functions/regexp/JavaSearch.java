package dev.skep.functions.regexp;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Bytes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The search by `java.util.regex`, whose dialect Hive's is.
final class JavaSearch implements Search {
  private final Subject subject = new Subject();
  private final Matcher matcher;

  JavaSearch(Pattern pattern) {
    matcher = pattern.matcher(subject);
  }

  @Override
  public void reset(Bytes text) {
    subject.set(text);
    matcher.reset();
  }

  @Override
  public boolean find() {
    try {
      while (matcher.find()) {
        if (!subject.isInsideCodePoint(matcher.start())) {
          return true;
        }
      }
      return false;
    } catch (StackOverflowError _) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "The regular expression '%s' repeats a group too often in a text of %d characters; repeat a character class instead"
              .formatted(matcher.pattern(), subject.length()));
    }
  }

  @Override
  public int start(int group) {
    return position(matcher.start(group));
  }

  @Override
  public int end(int group) {
    return position(matcher.end(group));
  }

  private int position(int index) {
    return index < 0 ? -1 : subject.position(index);
  }
}
