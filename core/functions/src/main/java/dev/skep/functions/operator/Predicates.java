package dev.skep.functions.operator;

import static dev.skep.columns.type.Primitive.BOOLEAN;

import dev.skep.columns.type.DataType;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.BoundScalar;
import dev.skep.functions.CallSite;
import dev.skep.functions.FunctionDefinition;
import dev.skep.functions.FunctionDefinition.Scalar;
import dev.skep.functions.FunctionDefinition.Syntax;
import dev.skep.functions.FunctionFamily;
import dev.skep.functions.Help;
import dev.skep.functions.kernel.Kernel;
import dev.skep.functions.typing.Coercions;
import dev.skep.functions.typing.Parameters;
import java.util.List;
import java.util.function.LongPredicate;

/// Comparisons, logic and conditional expressions.
public final class Predicates implements FunctionFamily {
  @Override
  public String title() {
    return "Comparisons, logic and conditions";
  }

  @Override
  public List<FunctionDefinition> functions() {
    return List.of(
        comparison("= ==", "equals", Comparison.EQUAL),
        comparison("<> !=", "differs from", Comparison.NOT_EQUAL),
        comparison("<", "is less than", Comparison.LESS),
        comparison("<=", "is at most", Comparison.LESS_OR_EQUAL),
        comparison(">", "is greater than", Comparison.GREATER),
        comparison(">=", "is at least", Comparison.GREATER_OR_EQUAL),
        new Scalar(
            Help.of(
                "<=> is_not_distinct_from",
                "a <=> b",
                "Whether a equals b or both are NULL. Never NULL."),
            Predicates::bindNullSafeEquality),
        new Scalar(
            Help.of("not !", "NOT a", "True for false, false for true, and NULL for NULL."),
            call ->
                BoundScalar.strict(
                    condition(call), BOOLEAN, () -> Kernel.loop(LongPredicate.class, a -> a == 0))),
        nullTest("isnull", "a IS NULL", "Whether a is NULL.", true),
        nullTest("isnotnull", "a IS NOT NULL", "Whether a has a value.", false),
        truthTest("istrue", "a IS TRUE", "True for true; false for false and NULL.", 1, true),
        truthTest(
            "isnottrue", "a IS NOT TRUE", "True for false and NULL; false for true.", 1, false),
        truthTest("isfalse", "a IS FALSE", "True for false; false for true and NULL.", 0, true),
        truthTest(
            "isnotfalse", "a IS NOT FALSE", "True for true and NULL; false for false.", 0, false),
        syntax(
            "and", "a AND b", "False if either is false, else NULL if either is NULL, else true."),
        syntax("or", "a OR b", "True if either is true, else NULL if either is NULL, else false."),
        syntax(
            "between",
            "a [NOT] BETWEEN low AND high",
            "Whether a is at least low and at most high."),
        syntax(
            "in",
            "a [NOT] IN (b, ...)",
            "True if a equals one of the values, else NULL if a or one of them is NULL, else false."),
        syntax(
            "if",
            "if(condition, a, b)",
            "Gives a if the condition is true, and b if it is false or NULL."),
        syntax(
            "case",
            "CASE a WHEN b THEN result ... [ELSE other] END",
            "The result of the first b that equals a; failing that, other or NULL."),
        syntax(
            "when",
            "CASE WHEN condition THEN result ... [ELSE other] END",
            "The result of the first true condition; failing that, other or NULL."),
        syntax("coalesce", "coalesce(a, ...)", "The first argument that is not NULL."),
        syntax("nvl", "nvl(a, b)", "Gives a, or b if a is NULL."),
        syntax("nullif", "nullif(a, b)", "NULL if a equals b, and a otherwise."),
        syntax(
            "grouping",
            "grouping(column, ...)",
            "One bit for each column, the last column's lowest, which is set if the row's grouping set leaves the column out."));
  }

  private static Syntax syntax(String name, String usage, String description) {
    return new Syntax(Help.of(name, usage, description));
  }

  private static Scalar comparison(String names, String verb, Comparison comparison) {
    String usage = "a " + names.split(" ", -1)[0] + " b";
    return new Scalar(
        Help.of(names, usage, "Whether a " + verb + " b, or NULL if either is NULL."),
        call -> {
          DataType type = comparedType(call);
          if (comparison.needsOrder() && !Coercions.isOrdered(type)) {
            throw call.wrong("maps have no order");
          }
          return BoundScalar.strict(List.of(type, type), BOOLEAN, () -> comparison.kernel(type));
        });
  }

  /// Both sides get one type, so equal values are held alike and can be the keys of a hash join.
  private static DataType comparedType(CallSite call) {
    call.requireArity(2);
    return Coercions.forComparison(call.arguments().get(0), call.arguments().get(1))
        .orElseThrow(() -> call.wrong("these types cannot be compared; cast one to the other"));
  }

  private static BoundScalar bindNullSafeEquality(CallSite call) {
    DataType type = comparedType(call);
    return BoundScalar.nullAware(
        List.of(type, type), BOOLEAN, () -> nullSafe(Comparison.EQUAL.kernel(type)));
  }

  private static Kernel nullSafe(Kernel equality) {
    return (arguments, size) -> {
      Vector equal = equality.apply(arguments, size);
      if (!equal.mayHaveNulls()) {
        return equal;
      }
      boolean[] left = NullTest.mask(arguments[0], size);
      boolean[] right = NullTest.mask(arguments[1], size);
      long[] values = matching(equal, 1, true);
      if (left != null && right != null) {
        for (int row = 0; row < size; row++) {
          values[row] |= left[row] && right[row] ? 1 : 0;
        }
      }
      return new LongVector(size, values, null);
    };
  }

  private static Scalar nullTest(String name, String usage, String description, boolean wanted) {
    return new Scalar(
        Help.of(name, usage, description),
        call ->
            BoundScalar.nullAware(
                Parameters.of(call, 1, Parameters::any), BOOLEAN, () -> new NullTest(wanted)));
  }

  private static Scalar truthTest(
      String name, String usage, String description, long truth, boolean wanted) {
    Kernel kernel =
        (arguments, size) -> new LongVector(size, matching(arguments[0], truth, wanted), null);
    return new Scalar(
        Help.of(name, usage, description),
        call -> BoundScalar.nullAware(condition(call), BOOLEAN, () -> kernel));
  }

  /// For each row, 1 if its being `truth`, and not NULL, is as wanted.
  private static long[] matching(Vector booleans, long truth, boolean wanted) {
    LongVector flat = (LongVector) booleans.flatten();
    long[] given = flat.values();
    boolean[] nulls = flat.nulls();
    long[] values = new long[flat.size()];
    long flip = wanted ? 1 : 0;
    for (int row = 0; row < values.length; row++) {
      values[row] = (nulls != null && nulls[row] ? 1 : given[row] ^ truth) ^ flip;
    }
    return values;
  }

  /// Hive casts any primitive value to BOOLEAN here.
  private static List<DataType> condition(CallSite call) {
    Parameters.of(call, 1, Parameters::primitive);
    return List.of(BOOLEAN);
  }
}
