package dev.skep.jdbc;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Binary;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.engine.expression.Expression.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/// Converts between HiveQL's values and the classes that JDBC uses for them.
final class JavaValues {
  private JavaValues() {}

  /// A value that is not NULL, in the class that [JdbcType] names. Text is not made here.
  static Object toJava(DataType type, Vector vector, int row) {
    if (type == Primitive.BIGINT) {
      return vector.getLong(row);
    }
    if (type == Primitive.INT) {
      return (int) vector.getLong(row);
    }
    return switch (requireNonNull(Values.get(type, vector, row))) {
      case Long number when type == Primitive.SMALLINT -> number.shortValue();
      case Long number -> number.byteValue();
      case Double number when type == Primitive.FLOAT -> number.floatValue();
      case LocalDate date -> Date.valueOf(date);
      case LocalDateTime time -> Timestamp.valueOf(time);
      case Instant instant -> instant.atOffset(ZoneOffset.UTC);
      case Binary binary -> binary.bytes();
      case Object other -> other;
    };
  }

  static Literal toLiteral(@Nullable Object value) throws SQLException {
    return switch (value) {
      case null -> new Literal(Primitive.VOID, null);
      case Boolean truth -> new Literal(Primitive.BOOLEAN, truth);
      case Byte number -> new Literal(Primitive.TINYINT, number.longValue());
      case Short number -> new Literal(Primitive.SMALLINT, number.longValue());
      case Integer number -> new Literal(Primitive.INT, number.longValue());
      case Long number -> new Literal(Primitive.BIGINT, number);
      case Float number -> new Literal(Primitive.FLOAT, number.doubleValue());
      case Double number -> new Literal(Primitive.DOUBLE, number);
      case BigInteger number -> toDecimal(new BigDecimal(number));
      case BigDecimal number -> toDecimal(number);
      case String _, Character _ -> new Literal(Primitive.STRING, value.toString());
      case byte[] bytes -> new Literal(Primitive.BINARY, new Binary(bytes.clone()));
      case Date date -> toLiteral(date.toLocalDate());
      case Timestamp time -> toLiteral(time.toLocalDateTime());
      case OffsetDateTime time -> toLiteral(time.toInstant());
      case ZonedDateTime time -> toLiteral(time.toInstant());
      case LocalDate date -> toTime(Primitive.DATE, date, date.getYear());
      case LocalDateTime time -> toTime(Primitive.TIMESTAMP, time, time.getYear());
      case Instant instant ->
          toTime(
              Primitive.TIMESTAMP_LOCAL_ZONE, instant, instant.atOffset(ZoneOffset.UTC).getYear());
      default -> throw Errors.notSupported("A parameter of " + value.getClass());
    };
  }

  private static Literal toTime(DataType type, Object value, int year) throws SQLException {
    if (year < 0 || year > 9999) {
      throw new SQLDataException(
          "The parameter " + value + " lies outside the years 0 to 9999", "22008");
    }
    return new Literal(type, value);
  }

  private static Literal toDecimal(BigDecimal number) throws SQLException {
    int scale = Math.max(number.scale(), 0);
    long precision = Math.max((long) number.precision() - number.scale(), 0) + scale;
    if (precision > DecimalType.MAX_PRECISION) {
      throw new SQLDataException(
          "The parameter " + number + " has more than 38 digits; round it first", "22003");
    }
    return new Literal(
        new DecimalType((int) precision, scale), number.setScale(scale, RoundingMode.UNNECESSARY));
  }
}
