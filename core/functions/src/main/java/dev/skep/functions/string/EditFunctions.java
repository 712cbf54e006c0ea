package dev.skep.functions.string;

import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.functions.string.TextRules.strict;

import dev.skep.columns.vector.Bytes;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Bodies.LongToBytes;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.TextBodies.BytesAndLongToBytes;
import dev.skep.functions.string.TextBodies.BytesLongAndBytesToBytes;
import dev.skep.functions.string.TextBodies.ThreeBytesToBytes;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// Replacing, padding and rearranging text.
public final class EditFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Changing text";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "replace",
                "replace(text, part, replacement)",
                "The text with every occurrence of the part replaced."),
            strict(
                STRING,
                EditFunctions::replace,
                Parameters::text,
                Parameters::text,
                Parameters::text)),
        new Scalar(
            Help.of(
                "translate",
                "translate(text, from, to)",
                "The text with each character of from replaced by the one at the same place in to, or removed if to is too short."),
            strict(
                STRING,
                EditFunctions::translate,
                Parameters::onlyText,
                Parameters::onlyText,
                Parameters::onlyText)),
        pad("lpad", "start", true),
        pad("rpad", "end", false),
        new Scalar(
            Help.of("repeat", "repeat(text, n)", "The text n times over."),
            strict(
                STRING,
                () -> Kernel.loop(BytesAndLongToBytes.class, Edits::repeat),
                Parameters::text,
                Parameters::integer)),
        new Scalar(
            Help.of("space", "space(n)", "A string of n spaces."),
            strict(STRING, EditFunctions::spaces, Parameters::integer)),
        unary("reverse", "The text with its characters in the opposite order.", Edits::reverse),
        unary(
            "initcap",
            "The text with the first letter of each word in upper case and the others in lower case.",
            Edits::capitalise),
        unary(
            "quote",
            "The text in single quotes, with a backslash before each one that it holds.",
            Edits::quote));
  }

  private static Scalar unary(String name, String description, BytesToBytes body) {
    return new Scalar(
        Help.of(name, name + "(text)", description),
        strict(STRING, () -> Kernel.loop(BytesToBytes.class, body), Parameters::text));
  }

  private static Scalar pad(String name, String where, boolean onLeft) {
    BytesLongAndBytesToBytes body =
        (text, length, filler, out) -> Edits.pad(text, length, filler, onLeft, out);
    return new Scalar(
        Help.of(
            name,
            name + "(text, length, filler)",
            "The text cut to the length, or brought to it by repeating the filler at its "
                + where
                + ". NULL if the filler is empty or the length negative."),
        strict(
            STRING,
            () -> Kernel.loop(BytesLongAndBytesToBytes.class, body),
            Parameters::text,
            Parameters::integer,
            Parameters::text));
  }

  private static Kernel replace() {
    Prepared<Needle> needle = new Prepared<>(Needle::of);
    return Kernel.loop(
        ThreeBytesToBytes.class,
        (text, part, replacement, out) -> Edits.replace(text, needle.of(part), replacement, out));
  }

  private static Kernel translate() {
    Prepared<Prepared<Translation>> translations =
        new Prepared<>(
            from -> {
              Bytes kept = Bytes.of(from.toString());
              return new Prepared<>(to -> new Translation(kept, to));
            });
    return Kernel.loop(
        ThreeBytesToBytes.class,
        (text, from, to, out) -> translations.of(from).of(to).apply(text, out));
  }

  private static Kernel spaces() {
    Bytes space = Bytes.of(" ");
    return Kernel.loop(LongToBytes.class, (count, out) -> Edits.repeat(space, count, out));
  }
}
