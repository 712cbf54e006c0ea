package dev.skep.functions.document;

import dev.skep.columns.vector.Bytes;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;
import javax.xml.xpath.XPathConstants;
import org.jspecify.annotations.Nullable;

/// What the result of an XPath is read as.
enum XmlResult {
  /// A list of the values of text and attribute nodes.
  NODES,
  STRING,
  BOOLEAN,
  NUMBER;

  private static final Pattern NUMERAL = Pattern.compile("-?[0-9]+(?:\\.[0-9]+)?");

  QName javaName() {
    return switch (this) {
      case NODES -> XPathConstants.NODESET;
      case STRING -> XPathConstants.STRING;
      case BOOLEAN -> XPathConstants.BOOLEAN;
      case NUMBER -> XPathConstants.NUMBER;
    };
  }

  /// The result by the quick way, or null if that cannot give it.
  @Nullable Object of(PlainPath path, Bytes xml) {
    List<String> texts = path.select(xml);
    if (texts == null) {
      return null;
    }
    String first = texts.isEmpty() ? "" : texts.getFirst();
    return switch (this) {
      case NODES -> path.selectsElements() ? List.of() : List.copyOf(texts);
      case STRING -> first;
      case BOOLEAN -> !texts.isEmpty();
      case NUMBER -> number(first);
    };
  }

  private static @Nullable Double number(String text) {
    if (text.isEmpty()) {
      return Double.NaN;
    }
    return NUMERAL.matcher(text).matches() ? Double.valueOf(text) : null;
  }
}
