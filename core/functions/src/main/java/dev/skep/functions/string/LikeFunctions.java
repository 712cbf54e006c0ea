package dev.skep.functions.string;

import static dev.skep.columns.type.Primitive.BOOLEAN;
import static dev.skep.columns.type.Primitive.VOID;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.Bytes;
import dev.skep.columns.vector.ConstantVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Bodies.TwoBytesTest;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Parameters;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// LIKE and its quantified forms.
public final class LikeFunctions implements FunctionFamily {
  @Override
  public String title() {
    return "LIKE patterns";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        new Scalar(
            Help.of(
                "like",
                "text [NOT] LIKE pattern",
                "Whether all of the text fits the pattern, in which % stands for any characters and _ for one. A backslash before either makes it literal."),
            call ->
                BoundScalar.strict(
                    Parameters.of(call, 2, Parameters::text, Parameters::text),
                    BOOLEAN,
                    () -> like(call, 1))),
        new Scalar(
            Help.of(
                "likeany",
                "text LIKE ANY (pattern, ...)",
                "True if the text fits one of the patterns, else NULL if any argument is NULL, else false."),
            call -> bindQuantified(call, 1)),
        new Scalar(
            Help.of(
                "likeall",
                "text LIKE ALL (pattern, ...)",
                "False if the text misses one of the patterns, else NULL if any argument is NULL, else true."),
            call -> bindQuantified(call, 0)));
  }

  private static Kernel like(CallSite call, int index) {
    Optional<String> constant = call.constant(index, String.class);
    if (constant.isPresent()) {
      return new LikeKernel(new LikePattern(Bytes.of(constant.get())));
    }
    Prepared<LikePattern> prepared = new Prepared<>(LikePattern::new);
    return Kernel.loop(
        TwoBytesTest.class,
        (text, pattern) -> prepared.of(pattern).matches(text.data(), text.start(), text.end()));
  }

  /// As in Hive, a pattern written as a bare NULL makes the result NULL whatever the others say.
  ///
  /// @param decisive the outcome for one pattern that settles the result
  private static BoundScalar bindQuantified(CallSite call, long decisive) {
    call.requireArity(2, Integer.MAX_VALUE);
    List<DataType> parameters = Parameters.each(call, Parameters::onlyText);
    if (call.types().contains(VOID)) {
      return BoundScalar.nullAware(
          call.types(), BOOLEAN, () -> (_, size) -> ConstantVector.ofNull(BOOLEAN, size));
    }
    return BoundScalar.nullAware(
        parameters,
        BOOLEAN,
        () ->
            quantified(
                IntStream.range(1, call.arity()).mapToObj(i -> like(call, i)).toList(), decisive));
  }

  private static Kernel quantified(List<Kernel> tests, long decisive) {
    return (arguments, size) -> {
      long[] values = new long[size];
      boolean[] nulls = new boolean[size];
      Arrays.fill(values, 1 - decisive);
      for (int i = 0; i < tests.size(); i++) {
        Vector outcome = tests.get(i).apply(new Vector[] {arguments[0], arguments[i + 1]}, size);
        for (int row = 0; row < size; row++) {
          if (outcome.isNull(row)) {
            nulls[row] = values[row] != decisive;
          } else if (outcome.getLong(row) == decisive) {
            values[row] = decisive;
            nulls[row] = false;
          }
        }
      }
      return new LongVector(size, values, nulls);
    };
  }
}
