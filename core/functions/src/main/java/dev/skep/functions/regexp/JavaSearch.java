package dev.skep.functions.regexp;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.memory.Capacity;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Utf8;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The search by `java.util.regex`, whose dialect Hive's is. Once an expression has been used
/// enough to repay it, a [StartFinder] spares Java the places where no match starts.
final class JavaSearch implements Search {
  static final int TEXTS_BEFORE_AUTOMATON = 200;

  private final Subject subject = new Subject();
  private final Matcher matcher;
  private long texts;
  private @Nullable StartFinder finder;
  private boolean[] starts = {};

  /// With a finder: the first character that the next match may start at.
  private int resume;

  private int textStart;

  JavaSearch(Pattern pattern) {
    matcher = pattern.matcher(subject);
  }

  @Override
  public boolean occursIn(Bytes text) {
    if (finder != null && finder.isExact() && Utf8.isAscii(text)) {
      return finder.hasStart(text);
    }
    return Search.super.occursIn(text);
  }

  @Override
  public void reset(Bytes text) {
    if (texts++ == TEXTS_BEFORE_AUTOMATON && !matcher.pattern().pattern().startsWith("^")) {
      finder = StartFinder.of(matcher.pattern().pattern()).orElse(null);
    }
    if (finder == null) {
      subject.set(text);
      matcher.reset();
      return;
    }
    if (starts.length < text.length()) {
      starts = new boolean[Capacity.grow(starts.length, text.length())];
    }
    resume = Integer.MAX_VALUE;
    if (finder.markStarts(text, starts)) {
      subject.set(text);
      textStart = text.start();
      resume = 0;
    }
  }

  @Override
  public boolean find() {
    try {
      boolean found = finder == null ? matcher.find() : findFromNextStart();
      while (found && subject.isInsideCodePoint(matcher.start())) {
        found = matcher.find();
      }
      resume = found ? matcher.end() : Integer.MAX_VALUE;
      return found;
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

  private boolean findFromNextStart() {
    for (int index = resume; index < subject.length(); index++) {
      if (starts[subject.position(index) - textStart]) {
        return matcher.find(index);
      }
    }
    return false;
  }

  private int position(int index) {
    return index < 0 ? -1 : subject.position(index);
  }
}
