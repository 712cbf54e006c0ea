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
import java.util.function.Function;
import java.util.function.UnaryOperator;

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
            XmlResult.NODES,
            UnaryOperator.identity()),
        function(
            "xpath_string",
            "The text of the first node that the XPath selects.",
            STRING,
            XmlResult.STRING,
            UnaryOperator.identity()),
        function(
            "xpath_boolean",
            "Whether the XPath is true or selects a node.",
            BOOLEAN,
            XmlResult.BOOLEAN,
            UnaryOperator.identity()),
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
        XmlResult.NUMBER,
        number -> narrowing.apply((Double) number));
  }

  private static Scalar function(
      String names,
      String description,
      DataType type,
      XmlResult kind,
      UnaryOperator<Object> conversion) {
    return new Scalar(
        Help.of(names, names.split(" ", -1)[0] + "(xml, path)", description),
        TextRules.strict(
            type, () -> kernel(type, kind, conversion), Parameters::text, Parameters::text));
  }

  private static Kernel kernel(DataType type, XmlResult kind, UnaryOperator<Object> conversion) {
    XmlQuery query = new XmlQuery(kind);
    Bytes xml = new Bytes();
    Bytes path = new Bytes();
    return Kernel.strictRows(
        type,
        (arguments, row, out) -> {
          Object result =
              query.evaluate(arguments[0].getBytes(row, xml), arguments[1].getBytes(row, path));
          Values.append(type, result == null ? null : conversion.apply(result), out);
        });
  }
}
