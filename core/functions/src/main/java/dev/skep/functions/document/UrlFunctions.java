package dev.skep.functions.document;

import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionDefinition.Table;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.document.Url.Part;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.Needle;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.string.TextBodies.ThreeBytesToBytes;
import dev.skep.functions.string.TextBodies.TwoBytesToBytes;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/// Functions that take URLs apart.
public final class UrlFunctions implements FunctionFamily {
  private static final String PARAMETER_PREFIX = "QUERY:";

  @Override
  public String title() {
    return "URLs";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "parse_url",
                "parse_url(url, part[, name])",
                "The URL's PROTOCOL, AUTHORITY, USERINFO, HOST, FILE, PATH, QUERY or REF, or with QUERY and a name that parameter's value. NULL if it has none, or if its protocol is not http, https, ftp, file, mailto or jar."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 2, Parameters::text, Parameters::text, Parameters::text),
                    Primitive.STRING,
                    call.arity() == 2 ? UrlFunctions::part : UrlFunctions::parameter)),
        new Table(
            Help.of(
                "parse_url_tuple",
                "parse_url_tuple(url, part, ...)",
                "One row, with a column for each part of the URL as parse_url gives it. A parameter is written 'QUERY:name'."),
            call -> Tuples.bind(call, Parts::new)));
  }

  private static Kernel part() {
    Url url = new Url();
    Prepared<Optional<Part>> parts = new Prepared<>(name -> Part.named(name.toString()));
    return Kernel.loop(
        TwoBytesToBytes.class,
        (text, name, out) -> {
          Optional<Part> part = parts.of(name);
          if (part.isPresent() && url.parse(text)) {
            url.append(part.get(), out);
          } else {
            out.appendNull();
          }
        });
  }

  private static Kernel parameter() {
    Url url = new Url();
    Bytes query = Bytes.of(Part.QUERY.name());
    Prepared<Needle> names = new Prepared<>(Needle::of);
    return Kernel.loop(
        ThreeBytesToBytes.class,
        (text, part, name, out) -> {
          if (part.contentEquals(query) && url.parse(text)) {
            url.appendParameter(names.of(name), out);
          } else {
            out.appendNull();
          }
        });
  }

  private static final class Parts implements Tuples.Source {
    private final Url url = new Url();

    @Override
    public boolean parse(Bytes text) {
      return url.parse(text);
    }

    @Override
    public BytesToBytes column() {
      Prepared<Consumer<BytesBuilder>> writers = new Prepared<>(name -> writer(name.toString()));
      return (name, out) -> writers.of(name).accept(out);
    }

    private Consumer<BytesBuilder> writer(String name) {
      if (name.startsWith(PARAMETER_PREFIX)) {
        Needle parameter = Needle.of(Bytes.of(name.substring(PARAMETER_PREFIX.length())));
        return out -> url.appendParameter(parameter, out);
      }
      return Part.named(name)
          .<Consumer<BytesBuilder>>map(part -> out -> url.append(part, out))
          .orElse(BytesBuilder::appendNull);
    }
  }
}
