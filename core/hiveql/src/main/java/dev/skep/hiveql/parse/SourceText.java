package dev.skep.hiveql.parse;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.tree.Position;
import java.util.Arrays;

/// A statement's text, which turns offsets into lines and columns.
final class SourceText {
  /// How much of a long line an error shows on each side of the caret.
  private static final int EXCERPT = 60;

  private final String text;
  private final int[] lineStarts;

  SourceText(String text) {
    this.text = text;
    int lines = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
    }
    lineStarts = new int[lines];
    for (int line = 1; line < lines; line++) {
      lineStarts[line] = text.indexOf('\n', lineStarts[line - 1]) + 1;
    }
  }

  String text() {
    return text;
  }

  Position position(int offset) {
    int line = lineOf(offset);
    return new Position(line + 1, offset - lineStarts[line] + 1);
  }

  SkepException error(int offset, String problem) {
    int line = lineOf(offset);
    int lineEnd = line + 1 < lineStarts.length ? lineStarts[line + 1] - 1 : text.length();
    int from = Math.max(lineStarts[line], offset - EXCERPT);
    int to = Math.min(lineEnd, offset + EXCERPT);
    String before = (from > lineStarts[line] ? "..." : "") + text.substring(from, offset);
    String after = text.substring(offset, to).stripTrailing() + (to < lineEnd ? "..." : "");
    Position position = position(offset);
    return new SkepException(
        ErrorCode.SYNTAX,
        String.join(
            "\n",
            "line " + position.line() + ":" + position.column() + " " + problem,
            (before + after).replace('\t', ' '),
            " ".repeat(before.codePointCount(0, before.length())) + "^"));
  }

  private int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found : -found - 2;
  }
}
