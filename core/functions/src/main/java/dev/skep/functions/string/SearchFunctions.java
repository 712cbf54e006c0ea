package dev.skep.functions.string;

import static dev.skep.columns.type.Primitive.INT;
import static dev.skep.columns.type.Primitive.STRING;
import static dev.skep.functions.string.TextRules.strict;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.CallSite.Argument;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.FunctionRegistry;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.BytesToBytes;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.string.TextBodies.TwoBytesToLong;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// Finding and comparing text.
public final class SearchFunctions implements FunctionFamily {
  public interface Occurrence {
    long find(Bytes text, Bytes part, long from, long occurrence);
  }

  @Override
  public String title() {
    return "Searching text";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "instr",
                "instr(text, part[, start[, occurrence]])",
                "Where the part occurs in the text, counted from 1, or 0 if it does not. A negative start searches backwards from that far before the end."),
            SearchFunctions::bindInstr),
        new Scalar(
            Help.of(
                "locate position",
                "locate(part, text[, start])",
                "Where the part first occurs in the text at or after start, counted from 1, or 0 if it does not."),
            SearchFunctions::bindLocate),
        new Scalar(
            Help.of(
                "find_in_set",
                "find_in_set(item, list)",
                "Which of the list's comma-separated items equals the item, counted from 1, or 0 if none does."),
            strict(
                INT,
                () -> Kernel.loop(TwoBytesToLong.class, Positions::inList),
                Parameters::text,
                Parameters::text)),
        new Scalar(
            Help.of(
                "field",
                "field(value, a, ...)",
                "Which of the later arguments has the value's type and equals it, counted from 1, or 0 if none does."),
            SearchFunctions::bindField),
        new Scalar(
            Help.of(
                "elt", "elt(n, text, ...)", "The nth of the texts, or NULL if there is no such."),
            SearchFunctions::bindElement),
        new Scalar(
            Help.of(
                "levenshtein",
                "levenshtein(a, b)",
                "How many characters must be inserted, deleted or replaced to turn a into b."),
            strict(
                INT,
                () -> Kernel.loop(TwoBytesToLong.class, new EditDistance()::between),
                Parameters::onlyText,
                Parameters::onlyText)),
        new Scalar(
            Help.of(
                "soundex",
                "soundex(text)",
                "A letter and three digits that names which sound alike in English share."),
            strict(
                STRING,
                () -> Kernel.loop(BytesToBytes.class, Soundex::write),
                Parameters::onlyText)));
  }

  private static BoundScalar bindInstr(CallSite call) {
    List<DataType> parameters =
        Parameters.of(
            call, 2, Parameters::text, Parameters::text, Parameters::bigint, Parameters::bigint);
    return BoundScalar.strict(
        parameters,
        INT,
        () -> {
          Kernel search = search();
          return (arguments, size) -> search.apply(withDefaults(arguments, size), size);
        });
  }

  private static Kernel search() {
    Prepared<Needle> needle = new Prepared<>(Needle::of);
    return Kernel.loop(
        Occurrence.class,
        (text, part, from, occurrence) -> {
          if (occurrence < 1) {
            throw new SkepException(
                ErrorCode.INVALID_VALUE,
                "instr takes an occurrence of 1 or more, not " + occurrence);
          }
          return Positions.of(text, needle.of(part), from, occurrence);
        });
  }

  private static Vector[] withDefaults(Vector[] given, int size) {
    Vector[] all = Arrays.copyOf(given, 4);
    Arrays.fill(all, given.length, all.length, Values.toConstant(INT, 1L, size));
    return all;
  }

  /// As in Hive, a start that is NULL or negative finds nothing.
  private static BoundScalar bindLocate(CallSite call) {
    List<DataType> parameters =
        Parameters.of(call, 2, Parameters::text, Parameters::text, Parameters::bigint);
    return new BoundScalar(
        parameters,
        INT,
        call.arity() == 2,
        () -> {
          Kernel search = search();
          return (arguments, size) -> {
            Vector[] ordered = withDefaults(arguments, size);
            ordered[0] = arguments[1];
            ordered[1] = arguments[0];
            ordered[2] = atLeastZero(ordered[2]);
            return search.apply(ordered, size);
          };
        });
  }

  private static Vector atLeastZero(Vector numbers) {
    long[] values = new long[numbers.size()];
    Arrays.setAll(values, row -> numbers.isNull(row) ? 0 : Math.max(0, numbers.getLong(row)));
    return new LongVector(values.length, values, null);
  }

  private static BoundScalar bindField(CallSite call) {
    call.requireArity(2, Integer.MAX_VALUE);
    List<DataType> given = Parameters.each(call, Parameters::primitive);
    DataType sought = given.getFirst();
    Predicate<DataType> isAlike =
        type -> type instanceof Primitive ? type == sought : type.getClass() == sought.getClass();
    DataType common = Coercions.common(given.stream().filter(isAlike).toList()).orElseThrow();
    int[] candidates =
        IntStream.range(1, call.arity()).filter(i -> isAlike.test(given.get(i))).toArray();
    Argument operand = Argument.variable(common);
    BoundScalar equality =
        FunctionRegistry.builtIn()
            .bindScalar(new CallSite("=", List.of(operand, operand), call.context()));
    return BoundScalar.nullAware(
        given.stream().map(type -> isAlike.test(type) ? common : type).toList(),
        INT,
        () -> firstEqual(equality.kernel().get(), candidates));
  }

  private static Kernel firstEqual(Kernel equality, int[] candidates) {
    return (arguments, size) -> {
      long[] values = new long[size];
      int[] rows = new int[size];
      for (int i = candidates.length - 1; i >= 0; i--) {
        int count =
            equality.select(new Vector[] {arguments[0], arguments[candidates[i]]}, size, rows);
        for (int match = 0; match < count; match++) {
          values[rows[match]] = candidates[i];
        }
      }
      return new LongVector(size, values, null);
    };
  }

  private static BoundScalar bindElement(CallSite call) {
    call.requireArity(2, Integer.MAX_VALUE);
    return BoundScalar.nullAware(
        Parameters.each(
            call, (_, i) -> i == 0 ? Parameters.integer(call, i) : Parameters.text(call, i)),
        STRING,
        () ->
            Kernel.rows(
                STRING,
                (arguments, row, out) -> {
                  long chosen = arguments[0].isNull(row) ? 0 : arguments[0].getLong(row);
                  if (chosen < 1 || chosen >= arguments.length) {
                    out.appendNull();
                  } else {
                    out.appendFrom(arguments[(int) chosen], row);
                  }
                }));
  }
}
