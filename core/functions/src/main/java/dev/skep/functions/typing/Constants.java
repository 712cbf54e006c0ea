package dev.skep.functions.typing;

import static dev.skep.columns.type.Primitive.*;

import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.VarcharType;
import dev.skep.functions.CallSite.Argument;
import dev.skep.functions.decimal.Decimals;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;

/// The type that a constant counts as when it is compared with another value.
///
/// It takes the other side's type when the cast loses nothing, so that the comparison reads a bare
/// column and a scan can prune by it: a number, or numeric text, that an integer or decimal type
/// holds exactly; text that a CHAR or VARCHAR has room for; a midnight beside a DATE. As in Hive,
/// any number beside a FLOAT is a FLOAT, and text beside a CHAR loses its trailing spaces. Bounds
/// are never moved: in `int_column < 2.5` the column is cast.
final class Constants {
  private Constants() {}

  static DataType comparedAs(Argument candidate, Argument subject) {
    Object value = candidate.value();
    DataType own = candidate.type();
    DataType other = subject.type();
    if (value == null || own.equals(other)) {
      return own;
    }
    if (Coercions.isExact(other)) {
      return number(value).flatMap(number -> besideExact(number, other)).orElse(own);
    }
    if (other.isText() && Coercions.isExact(own)) {
      return number(value).flatMap(Decimals::typeOf).<DataType>map(type -> type).orElse(own);
    }
    if (subject.isConstant()) {
      return own;
    }
    boolean adopts =
        switch (value) {
          case String text when other instanceof VarcharType varchar ->
              length(text) <= varchar.length();
          case String text when other instanceof CharType fixed ->
              length(text.stripTrailing()) <= fixed.length();
          case LocalDateTime time -> other == DATE && time.toLocalTime().equals(LocalTime.MIDNIGHT);
          default -> other == FLOAT && (own.isNumeric() || own.isText());
        };
    return adopts ? other : own;
  }

  private static Optional<DataType> besideExact(BigDecimal number, DataType other) {
    return Decimals.typeOf(number).map(type -> holds(other, type, number) ? other : type);
  }

  private static boolean holds(DataType exact, DecimalType narrowest, BigDecimal number) {
    if (exact instanceof DecimalType decimal) {
      return number.signum() == 0
          || (narrowest.scale() <= decimal.scale()
              && narrowest.precision() - narrowest.scale()
                  <= decimal.precision() - decimal.scale());
    }
    return narrowest.scale() == 0 && number.toBigInteger().bitLength() < Coercions.bits(exact);
  }

  /// Doubles are left out: a comparison with one is approximate.
  private static Optional<BigDecimal> number(Object value) {
    return switch (value) {
      case Long integer -> Optional.of(BigDecimal.valueOf(integer));
      case BigDecimal decimal -> Optional.of(decimal);
      case String text when text.matches(" *[-+]?[0-9]{1,38}(\\.[0-9]{0,38})? *") ->
          Optional.of(new BigDecimal(text.strip()));
      default -> Optional.empty();
    };
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
