package dev.skep.functions.regexp;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.text.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What `regexp_replace` writes for a match: text in which `$1` and `${name}` stand for groups and
/// a backslash makes the next character literal.
final class Replacement {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\(?<escaped>.)|\\$(?<digit>[0-9])|\\$\\{(?<name>\\w+)}|[^\\\\$]+", Pattern.DOTALL);

  /// One more than the groups, which lie between them.
  private final Bytes[] texts;

  private final int[] groups;
  private boolean isExamined;
  private @Nullable ClassReplacer shortcut;

  Replacement(String template, Regexp regexp) {
    List<Bytes> pieces = new ArrayList<>();
    IntStream.Builder references = IntStream.builder();
    StringBuilder piece = new StringBuilder();
    Matcher token = TOKEN.matcher(template);
    for (int position = 0; position < template.length(); ) {
      if (!token.region(position, template.length()).lookingAt()) {
        throw new SkepException(
            ErrorCode.INVALID_VALUE,
            "The replacement '%s' has a stray %s; write a backslash before it"
                .formatted(template, template.charAt(position)));
      }
      position = token.end();
      if (template.charAt(token.start()) != '$') {
        piece.append(Objects.requireNonNullElse(token.group("escaped"), token.group()));
        continue;
      }
      String name = token.group("name");
      int group = name != null ? regexp.group(name) : regexp.group(digit(template, position - 1));
      // More digits belong to the number for as long as there is such a group.
      while (name == null
          && position < template.length()
          && Ascii.isDigit(template.charAt(position))
          && group * 10 + digit(template, position) <= regexp.groups()) {
        group = group * 10 + digit(template, position++);
      }
      references.add(group);
      pieces.add(Bytes.of(piece.toString()));
      piece.setLength(0);
    }
    pieces.add(Bytes.of(piece.toString()));
    texts = pieces.toArray(Bytes[]::new);
    groups = references.build().toArray();
  }

  /// Appends the text with all matches replaced, if that needs no search for each.
  boolean tryShortcut(Bytes text, Search search, BytesBuilder out) {
    if (!(search instanceof RunSearch runs)) {
      return false;
    }
    if (!isExamined && groups.length == 0) {
      shortcut = runs.replacer(texts[0]).orElse(null);
      isExamined = true;
    }
    if (shortcut != null) {
      shortcut.append(text, out);
    }
    return shortcut != null;
  }

  void write(byte[] data, Search match, BytesBuilder out) {
    out.write(texts[0]);
    for (int i = 0; i < groups.length; i++) {
      int start = match.start(groups[i]);
      if (start >= 0) {
        out.write(data, start, match.end(groups[i]) - start);
      }
      out.write(texts[i + 1]);
    }
  }

  private static int digit(String template, int position) {
    return template.charAt(position) - '0';
  }
}
