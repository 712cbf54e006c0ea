package dev.skep.functions.document;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.string.Prepared;
import java.io.IOException;
import java.io.StringReader;
import java.util.Locale;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/// Evaluates XPath on XML text. A document cannot make it read a file or an address: external
/// entities and DTDs are left out. For one thread.
final class XmlQuery {
  private final DocumentBuilder parser;
  private final XPath compiler = XPathFactory.newDefaultInstance().newXPath();
  private final Prepared<Optional<XPathExpression>> expressions = new Prepared<>(this::compile);

  XmlQuery() {
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
      factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
      factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
      parser = factory.newDocumentBuilder();
    } catch (ParserConfigurationException failure) {
      throw SkepException.from(failure);
    }
    // Without a handler, the parser prints each error before it throws it.
    parser.setErrorHandler(new DefaultHandler());
  }

  /// As in Hive, empty XML and a malformed path give nothing, and malformed XML is an error.
  ///
  /// @param kind one of `XPathConstants`
  Optional<Object> evaluate(Bytes xml, Bytes path, QName kind) {
    Optional<XPathExpression> expression = expressions.of(path);
    if (xml.length() == 0 || expression.isEmpty()) {
      return Optional.empty();
    }
    try {
      InputSource source = new InputSource(new StringReader(xml.toString()));
      return Optional.of(expression.get().evaluate(parser.parse(source), kind));
    } catch (SAXException | IOException failure) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "The text given for the XPath '" + path + "' is not XML: " + failure.getMessage(),
          failure);
    } catch (XPathExpressionException failure) {
      throw new SkepException(
          ErrorCode.INVALID_VALUE,
          "The XPath '%s' gives no %s; try another of the xpath functions"
              .formatted(path, kind.getLocalPart().toLowerCase(Locale.ROOT)),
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
}
