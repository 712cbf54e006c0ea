package dev.skep.functions.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Needle;
import dev.skep.functions.string.Slices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// An XPath that only names elements, such as `a/b`, `//b/text()` or `/a/b/@id`, evaluated in one
/// pass over [PlainXml]. That is a hundred times quicker than building a tree. For one thread.
final class PlainPath implements PlainXml.Listener {
  private static final String NAME = "[A-Za-z_][\\w.-]*+";
  private static final Pattern FORM =
      Pattern.compile(
          "(?<root>/{0,2})(?<elements>%1$s(?:/%1$s){0,30})(?:(?<text>/text\\(\\))|/@(?<attribute>%1$s))?"
              .formatted(NAME));

  private final PlainXml reader = new PlainXml(this);
  private final boolean isAtAnyDepth;
  private final Needle[] steps;
  private final @Nullable Needle attribute;
  private final boolean selectsElements;
  private final List<String> values = new ArrayList<>();
  private byte[] data = {};

  /// Bit `n - 1` tells whether the open element at depth `n` is one that the steps lead to.
  private long reached;

  private boolean hasNestedElement;

  private PlainPath(Matcher form) {
    isAtAnyDepth = form.group("root").equals("//");
    steps =
        Arrays.stream(form.group("elements").split("/", -1))
            .map(name -> Needle.of(Bytes.of(name)))
            .toArray(Needle[]::new);
    String name = form.group("attribute");
    attribute = name == null ? null : Needle.of(Bytes.of(name));
    selectsElements = name == null && form.group("text") == null;
  }

  static Optional<PlainPath> of(String path) {
    return Optional.of(FORM.matcher(path)).filter(Matcher::matches).map(PlainPath::new);
  }

  boolean selectsElements() {
    return selectsElements;
  }

  /// The text of each selected node, valid until the next call; null if a full parser is needed.
  @Nullable List<String> select(Bytes xml) {
    data = xml.data();
    values.clear();
    reached = 0;
    hasNestedElement = false;
    return reader.read(xml) && !hasNestedElement ? values : null;
  }

  @Override
  public void open(long[] names, int depth) {
    long bit = 1L << (depth - 1);
    reached &= bit - 1;
    hasNestedElement |= selectsElements && reached != 0;
    boolean fits = isAtAnyDepth ? depth >= steps.length : depth == steps.length;
    for (int i = 1; fits && i <= steps.length; i++) {
      fits = isNamed(names[depth - i], steps[steps.length - i]);
    }
    if (fits) {
      reached |= bit;
      if (selectsElements) {
        values.add("");
      }
    }
  }

  @Override
  public void attribute(long name, long value, int depth) {
    if (attribute != null && isReached(depth) && isNamed(name, attribute)) {
      values.add(string(value));
    }
  }

  @Override
  public void text(long text, int depth) {
    if (attribute == null && isReached(depth)) {
      if (selectsElements) {
        values.set(values.size() - 1, string(text));
      } else {
        values.add(string(text));
      }
    }
  }

  private boolean isReached(int depth) {
    return (reached >>> (depth - 1) & 1) != 0;
  }

  private boolean isNamed(long name, Needle wanted) {
    int start = Slices.start(name);
    return Slices.end(name) - start == wanted.length() && wanted.isAt(data, start);
  }

  private String string(long slice) {
    return new String(data, Slices.start(slice), Slices.end(slice) - Slices.start(slice), UTF_8);
  }
}
