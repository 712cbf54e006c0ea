package dev.skep.jdbc;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;

/// A HiveQL type in JDBC's terms, with the codes that Hive's driver uses.
///
/// @param code of `java.sql.Types`
/// @param javaClass what `getObject` gives; as in Hive, a nested value is its text
record JdbcType(String name, int code, Class<?> javaClass, int precision, int scale) {
  private static final int UNBOUNDED = Integer.MAX_VALUE;

  static JdbcType of(DataType type) {
    return switch (type) {
      case Primitive primitive -> ofPrimitive(primitive);
      case DecimalType decimal ->
          new JdbcType(
              "decimal", Types.DECIMAL, BigDecimal.class, decimal.precision(), decimal.scale());
      case CharType text -> new JdbcType("char", Types.CHAR, String.class, text.length(), 0);
      case VarcharType text ->
          new JdbcType("varchar", Types.VARCHAR, String.class, text.length(), 0);
      case ArrayType _ -> text("array", Types.ARRAY);
      case MapType _ -> text("map", Types.JAVA_OBJECT);
      case StructType _ -> text("struct", Types.STRUCT);
      case UnionType _ -> text("uniontype", Types.OTHER);
    };
  }

  boolean isNumber() {
    return Number.class.isAssignableFrom(javaClass);
  }

  private static JdbcType ofPrimitive(Primitive type) {
    String name = type.toString();
    return switch (type) {
      case VOID -> new JdbcType(name, Types.NULL, Object.class, 0, 0);
      case BOOLEAN -> new JdbcType(name, Types.BOOLEAN, Boolean.class, 1, 0);
      case TINYINT -> new JdbcType(name, Types.TINYINT, Byte.class, 3, 0);
      case SMALLINT -> new JdbcType(name, Types.SMALLINT, Short.class, 5, 0);
      case INT -> new JdbcType(name, Types.INTEGER, Integer.class, 10, 0);
      case BIGINT -> new JdbcType(name, Types.BIGINT, Long.class, 19, 0);
      case FLOAT -> new JdbcType(name, Types.FLOAT, Float.class, 7, 7);
      case DOUBLE -> new JdbcType(name, Types.DOUBLE, Double.class, 15, 15);
      case STRING -> text(name, Types.VARCHAR);
      case BINARY -> new JdbcType(name, Types.BINARY, byte[].class, UNBOUNDED, 0);
      case DATE -> new JdbcType(name, Types.DATE, Date.class, 10, 0);
      case TIMESTAMP -> new JdbcType(name, Types.TIMESTAMP, Timestamp.class, 29, 9);
      case TIMESTAMP_LOCAL_ZONE ->
          new JdbcType(name, Types.TIMESTAMP_WITH_TIMEZONE, OffsetDateTime.class, 31, 9);
      case INTERVAL_YEAR_MONTH -> new JdbcType(name, Types.OTHER, Period.class, 11, 0);
      case INTERVAL_DAY_TIME -> new JdbcType(name, Types.OTHER, Duration.class, 29, 9);
    };
  }

  private static JdbcType text(String name, int code) {
    return new JdbcType(name, code, String.class, UNBOUNDED, 0);
  }
}
