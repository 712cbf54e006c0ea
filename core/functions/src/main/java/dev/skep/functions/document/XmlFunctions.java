package dev.skep.functions.document;

import static dev.skep.columns.type.Primitive.BIGINT;
import static dev.skep.columns.type.Primitive.BOOLEAN;
import static dev.skep.columns.type.Primitive.DOUBLE;
import static dev.skep.columns.type.Primitive.FLOAT;
import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.SMALLINT;
import static dev.skep.columns.type.Primitive.STRING;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Bytes;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.TextRules;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.xml.namespace.QName;
import javax.xml.xpath.XPathConstants;
import org.w3c.dom.NodeList;

/// XPath 1.0 on XML text.
public final class XmlFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "XML";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        function(
            "xpath",
            "An array of the text and attribute nodes that the XPath selects.",
            new ArrayType(STRING),
            XPathConstants.NODESET,
            result ->
                result.map(nodes -> nodeValues((NodeList) nodes)).or(() -> Optional.of(List.of()))),
        function(
            "xpath_string",
            "The text of the first node that the XPath selects.",
            STRING,
            XPathConstants.STRING,
            result -> result),
        function(
            "xpath_boolean",
            "Whether the XPath is true or selects a node.",
            BOOLEAN,
            XPathConstants.BOOLEAN,
            result -> result),
        number("xpath_short", SMALLINT, number -> (long) number.shortValue()),
        number("xpath_int", INT, number -> (long) number.intValue()),
        number("xpath_long", BIGINT, Double::longValue),
        number("xpath_float", FLOAT, number -> (double) number.floatValue()),
        number("xpath_double xpath_number", DOUBLE, number -> number));
  }

  private static Scalar number(String names, DataType type, Function<Double, Object> narrowing) {
    return function(
        names,
        "The value of the XPath as a number of type %s; %s if it is not a number."
            .formatted(type, type.isIntegral() ? "0" : "NaN"),
        type,
        XPathConstants.NUMBER,
        result -> result.map(number -> narrowing.apply((Double) number)));
  }

  private static Scalar function(
      String names,
      String description,
      DataType type,
      QName kind,
      Function<Optional<Object>, Optional<?>> conversion) {
    Supplier<Kernel> kernel =
        () -> {
          XmlQuery query = new XmlQuery();
          return Kernel.strictRows(
              type,
              (arguments, row, out) -> {
                Bytes xml = arguments[0].getBytes(row, new Bytes());
                Bytes path = arguments[1].getBytes(row, new Bytes());
                Values.append(
                    type, conversion.apply(query.evaluate(xml, path, kind)).orElse(null), out);
              });
        };
    return new Scalar(
        Help.of(names, names.split(" ", -1)[0] + "(xml, path)", description),
        TextRules.strict(type, kernel, Parameters::text, Parameters::text));
  }

  private static List<String> nodeValues(NodeList nodes) {
    return IntStream.range(0, nodes.getLength())
        .mapToObj(i -> nodes.item(i).getNodeValue())
        .filter(Objects::nonNull)
        .toList();
  }
}
