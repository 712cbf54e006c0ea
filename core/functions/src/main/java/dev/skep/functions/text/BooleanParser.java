package dev.skep.functions.text;

/// Reads a boolean, in any letter case.
public final class BooleanParser extends LongParser {
  public enum Spelling {
    /// `true` or `false`, as in a text file.
    WORDS,
    /// Also `t`, `f`, `1` and `0`.
    WORDS_AND_LETTERS,
    /// Any text, as in a cast: all is true but `false`, `no`, `off`, `0` and the empty string.
    ANY
  }

  private final Spelling spelling;

  public BooleanParser(Spelling spelling) {
    this.spelling = spelling;
  }

  @Override
  public boolean parse(byte[] data, int start, int end) {
    if (Ascii.equalsIgnoreCase(data, start, end, "true")) {
      return accept(1);
    }
    if (Ascii.equalsIgnoreCase(data, start, end, "false")) {
      return accept(0);
    }
    int letter = end - start == 1 ? data[start] : 0;
    return switch (spelling) {
      case WORDS -> false;
      case WORDS_AND_LETTERS ->
          "tT1".indexOf(letter) >= 0 ? accept(1) : "fF0".indexOf(letter) >= 0 && accept(0);
      case ANY -> {
        boolean isFalse =
            start == end
                || letter == '0'
                || Ascii.equalsIgnoreCase(data, start, end, "no")
                || Ascii.equalsIgnoreCase(data, start, end, "off");
        yield accept(isFalse ? 0 : 1);
      }
    };
  }
}
