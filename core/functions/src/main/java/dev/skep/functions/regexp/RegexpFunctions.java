package dev.skep.functions.regexp;

import static dev.skep.columns.type.Primitive.BOOLEAN;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.functions.string.TextRules.strict;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.TwoBytesTest;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.Prepared;
import dev.skep.functions.string.Slices;
import dev.skep.functions.string.TextBodies.ThreeBytesToBytes;
import dev.skep.functions.string.TextBodies.TwoBytesAndLongToLong;
import dev.skep.functions.string.TextBodies.TwoBytesToLong;
import dev.skep.functions.typing.Parameters;
import java.util.List;

/// Regular expressions, in Java's dialect, and the splitting of text.
public final class RegexpFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "Regular expressions and splitting";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "rlike regexp",
                "text [NOT] RLIKE regexp",
                "Whether some part of the text matches the Java regular expression. False if that is empty."),
            strict(BOOLEAN, RegexpFunctions::matches, Parameters::onlyText, Parameters::onlyText)),
        new Scalar(
            Help.of(
                "regexp_extract",
                "regexp_extract(text, regexp[, group])",
                "What a group took in the first match: group 1 unless told, and 0 for the whole match. Empty if nothing matches, and NULL if the group took no part."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 2, Parameters::text, Parameters::text, Parameters::integer),
                    STRING,
                    () -> extract(call.arity() == 3))),
        new Scalar(
            Help.of(
                "regexp_replace",
                "regexp_replace(text, regexp, replacement)",
                "The text with every match replaced. In the replacement, $1 or ${name} stands for a group."),
            strict(
                STRING,
                RegexpFunctions::replace,
                Parameters::text,
                Parameters::text,
                Parameters::text)),
        new Scalar(
            Help.of(
                "split",
                "split(text, regexp)",
                "An array of the pieces between the matches, empty ones included."),
            strict(
                new ArrayType(STRING), RegexpFunctions::split, Parameters::text, Parameters::text)),
        new Scalar(
            Help.of(
                "str_to_map",
                "str_to_map(text[, entry_regexp[, key_regexp]])",
                "A map from text such as 'a:1,b:2'. The two regular expressions take the place of the comma and the colon."),
            call ->
                BoundScalar.nullAware(
                    Parameters.of(
                        call, 1, Parameters::onlyText, Parameters::onlyText, Parameters::onlyText),
                    new MapType(STRING, STRING),
                    RegexpFunctions::toMap)),
        new Scalar(
            Help.of(
                "sentences",
                "sentences(text[, language[, country]])",
                "An array of the text's sentences, each an array of its words."),
            RegexpFunctions::bindSentences));
  }

  private static Kernel matches() {
    Prepared<Regexp> regexp = new Prepared<>(Regexp::new);
    return Kernel.loop(
        TwoBytesTest.class,
        (text, pattern) -> pattern.length() > 0 && regexp.of(pattern).occursIn(text));
  }

  private static Kernel extract(boolean hasGroup) {
    Prepared<Regexp> regexp = new Prepared<>(Regexp::new);
    return hasGroup
        ? Slices.loop(
            TwoBytesAndLongToLong.class,
            (text, pattern, group) -> extract(text, regexp.of(pattern), group))
        : Slices.loop(
            TwoBytesToLong.class, (text, pattern) -> extract(text, regexp.of(pattern), 1));
  }

  private static long extract(Bytes text, Regexp regexp, long number) {
    Search match = regexp.in(text);
    if (!match.find()) {
      return Slices.EMPTY;
    }
    int group = regexp.group(number);
    return match.start(group) < 0 ? Slices.NULL : Slices.of(match.start(group), match.end(group));
  }

  private record Replacer(Regexp regexp, Prepared<Replacement> replacements) {
    static Replacer of(Bytes pattern) {
      Regexp regexp = new Regexp(pattern);
      return new Replacer(
          regexp, new Prepared<>(template -> new Replacement(template.toString(), regexp)));
    }

    void replace(Bytes text, Bytes template, BytesBuilder out) {
      Search match = regexp.in(text);
      if (!match.find()) {
        out.append(text);
        return;
      }
      Replacement replacement = replacements.of(template);
      if (replacement.tryShortcut(text, match, out)) {
        return;
      }
      int copied = text.start();
      do {
        out.write(text.data(), copied, match.start(0) - copied);
        replacement.write(text.data(), match, out);
        copied = match.end(0);
      } while (match.find());
      out.append(text.data(), copied, text.end() - copied);
    }
  }

  private static Kernel replace() {
    Prepared<Replacer> replacer = new Prepared<>(Replacer::of);
    return Kernel.loop(
        ThreeBytesToBytes.class,
        (text, pattern, template, out) -> replacer.of(pattern).replace(text, template, out));
  }

  private static Kernel split() {
    Splitting splitting = new Splitting();
    return (arguments, _) -> splitting.split(arguments[0], arguments[1]);
  }

  private static Kernel toMap() {
    Splitting splitting = new Splitting();
    return (arguments, size) ->
        splitting.toMap(
            arguments[0], delimiters(arguments, 1, ",", size), delimiters(arguments, 2, ":", size));
  }

  /// As in Hive, a NULL stands for the usual delimiter.
  private static Vector delimiters(Vector[] arguments, int index, String usual, int size) {
    Vector fallback = Values.toConstant(STRING, usual, size);
    if (index >= arguments.length) {
      return fallback;
    }
    Vector given = arguments[index];
    if (!given.mayHaveNulls()) {
      return given;
    }
    BytesBuilder filled = new BytesBuilder(size);
    for (int row = 0; row < size; row++) {
      filled.appendFrom(given.isNull(row) ? fallback : given, row);
    }
    return filled.build();
  }

  private static BoundScalar bindSentences(CallSite call) {
    DataType result = new ArrayType(new ArrayType(STRING));
    return BoundScalar.nullAware(
        Parameters.of(call, 1, Parameters::text, Parameters::text, Parameters::text),
        result,
        () -> Kernel.rows(result, new Sentences()::apply));
  }
}
