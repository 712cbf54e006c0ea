package dev.skep.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.skep.columns.value.Binary;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The getters that convert a value, or find its column by label. A value that does not fit the
/// class asked for is an error; only a fraction is cut off.
public abstract class ResultSetGetters implements ResultSet, SelfWrapper {
  ResultSetGetters() {}

  /// The value in the classes of `Values`, which no calendar or time zone of the JVM has touched.
  abstract @Nullable Object getExact(int column) throws SQLException;

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    Object exact = getExact(column);
    if (exact == null) {
      return null;
    }
    try {
      return type.cast(convert(column, exact, type));
    } catch (ArithmeticException | IllegalArgumentException | ClassCastException failure) {
      throw cannotRead(column, type, failure);
    }
  }

  private @Nullable Object convert(int column, Object exact, Class<?> type) throws SQLException {
    String text = requireNonNull(getString(column));
    return switch (type.getName()) {
      case "java.lang.String" -> text;
      case "java.lang.Boolean" -> toNumber(text).signum() != 0;
      case "java.lang.Byte" -> toWhole(text).byteValueExact();
      case "java.lang.Short" -> toWhole(text).shortValueExact();
      case "java.lang.Integer" -> toWhole(text).intValueExact();
      case "java.lang.Long" -> toWhole(text).longValueExact();
      case "java.lang.Float" ->
          exact instanceof Number number ? number.floatValue() : toNumber(text).floatValue();
      case "java.lang.Double" ->
          exact instanceof Number number ? number.doubleValue() : toNumber(text).doubleValue();
      case "java.math.BigDecimal" -> toNumber(text);
      case "[B" -> exact instanceof Binary binary ? binary.bytes() : text.getBytes(UTF_8);
      case "java.time.LocalDate" -> toTime(exact).toLocalDate();
      case "java.time.LocalDateTime" -> toTime(exact);
      case "java.sql.Date" -> Date.valueOf(toTime(exact).toLocalDate());
      case "java.sql.Timestamp" ->
          exact instanceof Instant instant
              ? Timestamp.from(instant)
              : Timestamp.valueOf(toTime(exact));
      default -> type != Object.class && type.isInstance(exact) ? exact : getObject(column);
    };
  }

  private static BigDecimal toNumber(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> BigDecimal.ONE;
      case "false" -> BigDecimal.ZERO;
      default -> new BigDecimal(text.strip());
    };
  }

  /// Looks at the size first, since spelling out `1e999999999` would take minutes.
  private static BigDecimal toWhole(String text) {
    BigDecimal number = toNumber(text);
    if (number.abs().compareTo(BigDecimal.ONE) < 0) {
      return BigDecimal.ZERO;
    }
    return number.scale() > 0 ? number.setScale(0, RoundingMode.DOWN) : number;
  }

  private static LocalDateTime toTime(Object exact) {
    return switch (exact) {
      case LocalDate date -> date.atStartOfDay();
      case String text ->
          Timestamp.valueOf(text.contains(":") ? text : text + " 00:00:00").toLocalDateTime();
      default -> (LocalDateTime) exact;
    };
  }

  private SQLException cannotRead(int column, Class<?> type, RuntimeException cause)
      throws SQLException {
    return new SQLDataException(
        "The value '%s' of column %s cannot be read as %s"
            .formatted(
                getString(column), getMetaData().getColumnLabel(column), type.getSimpleName()),
        cause instanceof ArithmeticException ? "22003" : "22018",
        cause);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return getExact(column) instanceof Number number
        ? number.doubleValue()
        : Objects.requireNonNullElse(getObject(column, Double.class), 0.0);
  }

  @Override
  public int getInt(int column) throws SQLException {
    long value = getLong(column);
    return value == (int) value ? (int) value : requireNonNull(getObject(column, Integer.class));
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return getExact(column) instanceof BigDecimal number
        ? number
        : getObject(column, BigDecimal.class);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Boolean.class), false);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Byte.class), (byte) 0);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Short.class), (short) 0);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Long.class), 0L);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Float.class), 0f);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return getObject(column, byte[].class);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getObject(column, Date.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getObject(column, Timestamp.class);
  }

  @Override
  public boolean getBoolean(String label) throws SQLException {
    return getBoolean(findColumn(label));
  }

  @Override
  public byte getByte(String label) throws SQLException {
    return getByte(findColumn(label));
  }

  @Override
  public short getShort(String label) throws SQLException {
    return getShort(findColumn(label));
  }

  @Override
  public int getInt(String label) throws SQLException {
    return getInt(findColumn(label));
  }

  @Override
  public long getLong(String label) throws SQLException {
    return getLong(findColumn(label));
  }

  @Override
  public float getFloat(String label) throws SQLException {
    return getFloat(findColumn(label));
  }

  @Override
  public double getDouble(String label) throws SQLException {
    return getDouble(findColumn(label));
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
    return getBigDecimal(findColumn(label));
  }

  @Override
  public @Nullable String getString(String label) throws SQLException {
    return getString(findColumn(label));
  }

  @Override
  public byte @Nullable [] getBytes(String label) throws SQLException {
    return getBytes(findColumn(label));
  }

  @Override
  public @Nullable Date getDate(String label) throws SQLException {
    return getDate(findColumn(label));
  }

  @Override
  public @Nullable Timestamp getTimestamp(String label) throws SQLException {
    return getTimestamp(findColumn(label));
  }

  @Override
  public @Nullable Object getObject(String label) throws SQLException {
    return getObject(findColumn(label));
  }

  @Override
  public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
    return getObject(findColumn(label), type);
  }
}
