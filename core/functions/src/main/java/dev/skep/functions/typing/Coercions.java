package dev.skep.functions.typing;

import static dev.skep.columns.type.Primitive.*;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.functions.CallSite.Argument;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Hive's implicit conversions, and the type in which values of two types meet. The rules differ by
/// where they meet. An empty answer means that they cannot.
public final class Coercions {
  /// The digits that survive a conversion to DOUBLE.
  static final int DOUBLE_DIGITS = 15;

  /// The scale at which text is read when it is compared with an exact number too long for DOUBLE.
  private static final int TEXT_SCALE = 18;

  private static final List<DataType> TIME_ORDER = List.of(DATE, TIMESTAMP, TIMESTAMP_LOCAL_ZONE);

  private Coercions() {}

  /// Whether Hive passes a value of one type where a function asks for the other.
  public static boolean isImplicit(DataType from, DataType to) {
    if (from.equals(to) || from == VOID) {
      return true;
    }
    if (to.isText()) {
      return from.isText() || from.isNumeric() || isTime(from);
    }
    if (from.isText()) {
      return to == DOUBLE || to instanceof DecimalType;
    }
    return from.isNumeric() && to.isNumeric() && rank(from) <= rank(to);
  }

  /// For the branches of CASE, IF and COALESCE, and the elements of an array or map.
  public static Optional<DataType> common(DataType left, DataType right) {
    return meet(
        left,
        right,
        (a, b) ->
            (a.isText() && isImplicit(b, a)) || (b.isText() && isImplicit(a, b)) ? STRING : null);
  }

  /// VOID for no types.
  public static Optional<DataType> common(List<DataType> types) {
    Optional<DataType> result = Optional.of(VOID);
    for (DataType type : types) {
      result = result.flatMap(sofar -> common(sofar, type));
    }
    return result;
  }

  /// For a column of UNION, INTERSECT and EXCEPT, where numbers, text and times do not mix.
  public static Optional<DataType> forUnion(DataType left, DataType right) {
    return meet(left, right, (_, _) -> null);
  }

  /// For two operands of arithmetic; text counts as DOUBLE. When the answer is a decimal, each
  /// operator has its own rule for precision and scale.
  public static Optional<DataType> forArithmetic(DataType left, DataType right) {
    if ((left == VOID && right.isIntegral()) || (right == VOID && left.isIntegral())) {
      return common(left, right);
    }
    DataType a = left.isText() || left == VOID ? DOUBLE : left;
    DataType b = right.isText() || right == VOID ? DOUBLE : right;
    return a.isNumeric() && b.isNumeric() ? Optional.of(widerNumber(a, b)) : Optional.empty();
  }

  public static Optional<DataType> forComparison(DataType left, DataType right) {
    return meet(left, right, Coercions::compareAcrossKinds);
  }

  /// Like [#forComparison(DataType, DataType)], but a constant takes the type of the other side if
  /// it can, as [Constants] describes.
  public static Optional<DataType> forComparison(Argument left, Argument right) {
    return left.isConstant() && !right.isConstant()
        ? forComparison(right, List.of(left))
        : forComparison(left, List.of(right));
  }

  /// For one value that is compared with several, as by IN.
  public static Optional<DataType> forComparison(Argument subject, List<Argument> candidates) {
    Optional<DataType> result = Optional.of(subject.type());
    for (Argument candidate : candidates) {
      DataType type = Constants.comparedAs(candidate, subject);
      result = result.flatMap(sofar -> forComparison(sofar, type));
    }
    return result;
  }

  /// A decimal type itself, or the one that holds every value of an integer type.
  public static DecimalType asDecimal(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal;
    }
    return new DecimalType(type == VOID ? 1 : Long.toString(largest(type)).length(), 0);
  }

  /// Like [#asDecimal(DataType)], but an integer constant has only its own digits, as it has in
  /// Hive's arithmetic.
  public static DecimalType asDecimal(Argument argument) {
    return argument.value() instanceof Long constant
        ? new DecimalType(BigDecimal.valueOf(constant).precision(), 0)
        : asDecimal(argument.type());
  }

  /// The largest value of an integer type. The smallest is its complement.
  public static long largest(DataType integer) {
    return Long.MAX_VALUE >> (Long.SIZE - bits(integer));
  }

  /// The width of an integer type.
  public static int bits(DataType integer) {
    return Byte.SIZE << rank(integer);
  }

  /// DATE, TIMESTAMP or TIMESTAMP WITH LOCAL TIME ZONE.
  public static boolean isTime(DataType type) {
    return TIME_ORDER.contains(type);
  }

  public static boolean isInterval(DataType type) {
    return type == INTERVAL_YEAR_MONTH || type == INTERVAL_DAY_TIME;
  }

  /// Whether values can be less or greater than each other, which those with a map in them cannot.
  public static boolean isOrdered(DataType type) {
    return !type.holdsMaps();
  }

  /// An integer or a decimal.
  public static boolean isExact(DataType type) {
    return type.isIntegral() || type instanceof DecimalType;
  }

  /// What two primitive types of different kinds, such as a number and text, become.
  private interface AcrossKinds extends BiFunction<DataType, DataType, @Nullable DataType> {}

  private static Optional<DataType> meet(DataType left, DataType right, AcrossKinds rule) {
    if (left.equals(right) || right == VOID) {
      return Optional.of(left);
    }
    if (left == VOID) {
      return Optional.of(right);
    }
    if (left.isNested() || right.isNested()) {
      return meetNested(left, right, rule);
    }
    if (left.isNumeric() && right.isNumeric()) {
      return Optional.of(widerNumber(left, right));
    }
    if (left.isText() && right.isText()) {
      return Optional.of(widerText(left, right));
    }
    if (isTime(left) && isTime(right)) {
      return Optional.of(TIME_ORDER.indexOf(left) > TIME_ORDER.indexOf(right) ? left : right);
    }
    return Optional.ofNullable(rule.apply(left, right));
  }

  private static Optional<DataType> meetNested(DataType left, DataType right, AcrossKinds rule) {
    if (left instanceof ArrayType a && right instanceof ArrayType b) {
      return meet(a.element(), b.element(), rule).map(ArrayType::new);
    }
    if (left instanceof MapType a && right instanceof MapType b) {
      return meetEach(a.entry().types(), b.entry().types(), rule)
          .map(entry -> new MapType(entry.get(0), entry.get(1)));
    }
    if (left instanceof UnionType a && right instanceof UnionType b) {
      return meetEach(a.alternatives(), b.alternatives(), rule).map(UnionType::new);
    }
    if (left instanceof StructType a && right instanceof StructType b) {
      return meetEach(a.types(), b.types(), rule).map(types -> withTypes(a, types));
    }
    return Optional.empty();
  }

  private static Optional<List<DataType>> meetEach(
      List<DataType> left, List<DataType> right, AcrossKinds rule) {
    if (left.size() != right.size()) {
      return Optional.empty();
    }
    List<DataType> types = new ArrayList<>();
    for (int i = 0; i < left.size(); i++) {
      meet(left.get(i), right.get(i), rule).ifPresent(types::add);
    }
    return types.size() == left.size() ? Optional.of(types) : Optional.empty();
  }

  private static StructType withTypes(StructType struct, List<DataType> types) {
    return new StructType(
        IntStream.range(0, types.size())
            .mapToObj(i -> new Field(struct.fields().get(i).name(), types.get(i)))
            .toList());
  }

  private static @Nullable DataType compareAcrossKinds(DataType left, DataType right) {
    if (left.isText() || right.isText()) {
      return compareWithText(left.isText() ? right : left);
    }
    return (left == BOOLEAN && right.isNumeric()) || (right == BOOLEAN && left.isNumeric())
        ? DOUBLE
        : null;
  }

  private static DataType compareWithText(DataType other) {
    if (isExact(other) && asDecimal(other).precision() > DOUBLE_DIGITS) {
      DecimalType exact = asDecimal(other);
      int room = DecimalType.MAX_PRECISION - exact.precision() + exact.scale();
      return new DecimalType(
          DecimalType.MAX_PRECISION, Math.max(exact.scale(), Math.min(TEXT_SCALE, room)));
    }
    return other.isNumeric() || other == BOOLEAN ? DOUBLE : other;
  }

  private static DataType widerNumber(DataType left, DataType right) {
    DataType wider = rank(left) >= rank(right) ? left : right;
    if (!(wider instanceof DecimalType)) {
      return wider;
    }
    DecimalType a = asDecimal(left);
    DecimalType b = asDecimal(right);
    int whole = Math.max(a.precision() - a.scale(), b.precision() - b.scale());
    int scale = Math.min(Math.max(a.scale(), b.scale()), DecimalType.MAX_PRECISION - whole);
    return new DecimalType(whole + scale, scale);
  }

  private static DataType widerText(DataType left, DataType right) {
    if (left instanceof CharType a && right instanceof CharType b) {
      return a.length() >= b.length() ? a : b;
    }
    if (left instanceof VarcharType a && right instanceof VarcharType b) {
      return a.length() >= b.length() ? a : b;
    }
    return STRING;
  }

  /// A number converts implicitly to a type of the same or a higher rank.
  private static int rank(DataType number) {
    return switch (number) {
      case TINYINT -> 0;
      case SMALLINT -> 1;
      case INT -> 2;
      case BIGINT -> 3;
      case DecimalType _ -> 4;
      case FLOAT -> 5;
      default -> 6;
    };
  }
}
