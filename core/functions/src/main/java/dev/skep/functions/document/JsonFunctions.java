package dev.skep.functions.document;

import static dev.skep.columns.type.Primitive.STRING;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.TypeNames;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.StructBuilder;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionDefinition.Table;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.Needle;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.string.TextBodies.TwoBytesToBytes;
import dev.skep.functions.string.TextRules;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.stream.IntStream;

/// Functions that read JSON text.
public final class JsonFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "JSON";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "get_json_object",
                "get_json_object(json, path)",
                "What a path such as '$.a.b[0]' or '$.a[*].b' leads to, as text. NULL if there is nothing there or the JSON is malformed."),
            TextRules.strict(STRING, JsonFunctions::get, Parameters::text, Parameters::text)),
        new Scalar(
            Help.of(
                "get_json_objects",
                "get_json_objects(json, path, ...)",
                "A struct of what get_json_object gives for each constant path. Skep uses it by itself for several paths into the same JSON."),
            JsonFunctions::bindGetAll),
        new Table(
            Help.of(
                "json_tuple",
                "json_tuple(json, key, ...)",
                "One row, with a column of text for each key of a JSON object. It parses the JSON only once."),
            call -> Tuples.bind(call, Members::new)),
        new Scalar(
            Help.of(
                "json_read",
                "json_read(json, type)",
                "JSON as a value of the type that a constant names, such as 'array<struct<a:int>>'."),
            JsonFunctions::bindRead));
  }

  private static Kernel get() {
    JsonDocument document = new JsonDocument();
    JsonText text = new JsonText(document);
    Prepared<JsonPath> paths = new Prepared<>(JsonPath::new);
    return Kernel.loop(
        TwoBytesToBytes.class,
        (json, path, out) -> {
          if (document.parse(json)) {
            paths.of(path).append(document, text, out);
          } else {
            out.appendNull();
          }
        });
  }

  private static BoundScalar bindGetAll(CallSite call) {
    call.requireArity(2, Integer.MAX_VALUE);
    List<DataType> parameters = Parameters.each(call, Parameters::text);
    List<String> paths =
        IntStream.range(1, call.arity())
            .mapToObj(i -> Parameters.constant(call, i, String.class, "a constant path"))
            .toList();
    DataType result = StructType.anonymous(parameters.subList(1, parameters.size()));
    return BoundScalar.nullAware(parameters, result, () -> getAll(result, paths));
  }

  private static Kernel getAll(DataType result, List<String> pathTexts) {
    JsonDocument document = new JsonDocument();
    JsonText text = new JsonText(document);
    JsonPath[] paths =
        pathTexts.stream().map(Bytes::of).map(JsonPath::new).toArray(JsonPath[]::new);
    Bytes json = new Bytes();
    return Kernel.rows(
        result,
        (arguments, row, out) -> {
          boolean isParsed =
              !arguments[0].isNull(row) && document.parse(arguments[0].getBytes(row, json));
          StructBuilder struct = (StructBuilder) out;
          for (int i = 0; i < paths.length; i++) {
            if (isParsed) {
              paths[i].append(document, text, (BytesBuilder) struct.field(i));
            } else {
              struct.field(i).appendNull();
            }
          }
          struct.endValue();
        });
  }

  private static BoundScalar bindRead(CallSite call) {
    List<DataType> parameters = Parameters.of(call, 2, Parameters::onlyText, Parameters::onlyText);
    DataType type = TypeNames.parse(Parameters.constant(call, 1, String.class, "a constant"));
    return BoundScalar.strict(parameters, type, () -> new JsonReader(type, call.context()));
  }

  private static final class Members implements Tuples.Source {
    private final JsonDocument document = new JsonDocument();
    private final JsonText text = new JsonText(document);

    @Override
    public boolean parse(Bytes json) {
      return document.parse(json) && document.kind(JsonDocument.ROOT) == '{';
    }

    @Override
    public BytesToBytes column() {
      Prepared<Needle> keys = new Prepared<>(Needle::of);
      return (key, out) -> text.append(document.member(JsonDocument.ROOT, keys.of(key)), out);
    }
  }
}
