package dev.skep.functions.regexp;

import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Needle;

/// The search for an expression that is plain text.
final class LiteralSearch implements Search {
  private final Needle needle;
  private final Bytes text = new Bytes();
  private int end;

  /// @param needle not empty
  LiteralSearch(Needle needle) {
    this.needle = needle;
  }

  @Override
  public void reset(Bytes value) {
    text.set(value.data(), value.start(), value.length());
    end = value.start();
  }

  @Override
  public boolean find() {
    int found = needle.find(text.data(), end, text.end());
    end = found < 0 ? text.end() : found + needle.length();
    return found >= 0;
  }

  @Override
  public int start(int group) {
    return end - needle.length();
  }

  @Override
  public int end(int group) {
    return end;
  }
}
