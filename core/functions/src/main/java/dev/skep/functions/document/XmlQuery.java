package dev.skep.functions.document;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Prepared;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/// Evaluates XPath on XML text. A document cannot make it read a file or an address: external
/// entities and DTDs are left out. For one thread.
final class XmlQuery {
  private final XmlResult kind;
  private final DocumentBuilder parser = newParser();
  private final XPath compiler = newCompiler();
  private final Prepared<Optional<XPathExpression>> expressions = new Prepared<>(this::compile);
  private final Prepared<Optional<PlainPath>> plainPaths =
      new Prepared<>(path -> PlainPath.of(path.toString()));

  XmlQuery(XmlResult kind) {
    this.kind = kind;
  }

  /// As in Hive, empty XML and a malformed path give nothing, and malformed XML is an error.
  @Nullable Object evaluate(Bytes xml, Bytes path) {
    Optional<PlainPath> plain = plainPaths.of(path);
    Object result = plain.isPresent() ? kind.of(plain.get(), xml) : null;
    return result != null ? result : evaluateOnTree(xml, path);
  }

  @Nullable Object evaluateOnTree(Bytes xml, Bytes path) {
    Optional<XPathExpression> expression = expressions.of(path);
    if (xml.length() == 0 || expression.isEmpty()) {
      return kind == XmlResult.NODES ? List.of() : null;
    }
    try {
      InputSource source = new InputSource(new StringReader(xml.toString()));
      Object result = expression.get().evaluate(parser.parse(source), kind.javaName());
      return result instanceof NodeList nodes ? nodeValues(nodes) : result;
    } catch (SAXException | IOException failure) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "The text given for the XPath '" + path + "' is not XML: " + failure.getMessage(),
          failure);
    } catch (XPathExpressionException failure) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "The XPath '%s' gives no %s; try another of the xpath functions"
              .formatted(path, kind.name().toLowerCase(Locale.ROOT)),
          failure);
    }
  }

  private Optional<XPathExpression> compile(Bytes path) {
    try {
      return Optional.of(compiler.compile(path.toString()));
    } catch (XPathExpressionException _) {
      return Optional.empty();
    }
  }

  private static List<String> nodeValues(NodeList nodes) {
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getNodeValue())
        .filter(Objects::nonNull)
        .toList();
  }

  private static DocumentBuilder newParser() {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      DocumentBuilder parser = factory.newDocumentBuilder();
      // Without a handler, the parser prints each error before it throws it.
      parser.setErrorHandler(new DefaultHandler());
      return parser;
    } catch (ParserConfigurationException failure) {
      throw SkepException.from(failure);
    }
  }

  /// With Java's limits on size, a long path would count as malformed and quietly give NULL.
  private static XPath newCompiler() {
    XPathFactory factory = XPathFactory.newDefaultInstance();
    factory.setProperty("jdk.xml.xpathExprOpLimit", "0");
    factory.setProperty("jdk.xml.xpathExprGrpLimit", "0");
    return factory.newXPath();
  }
}
