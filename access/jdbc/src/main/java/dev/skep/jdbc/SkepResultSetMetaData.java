package dev.skep.jdbc;

import dev.skep.columns.type.Field;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/// A result's columns. As in Hive's driver, a column's name is its label.
public final class SkepResultSetMetaData implements ResultSetMetaData, SelfWrapper {
  /// A sign, a decimal point and an exponent.
  private static final int NUMBER_DECORATION = 9;

  private final List<Field> columns;

  SkepResultSetMetaData(List<Field> columns) {
    this.columns = columns;
  }

  private Field field(int column) throws SQLException {
    return columns.get(Errors.index(column, columns.size(), "column"));
  }

  private JdbcType type(int column) throws SQLException {
    return JdbcType.of(field(column).type());
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return getPrecision(column) + (isSigned(column) ? NUMBER_DECORATION : 0);
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return field(column).name();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return getColumnLabel(column);
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return type(column).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return type(column).name();
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return type(column).javaClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return type(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return type(column).scale();
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return type(column).isNumber();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return field(column).type().isText();
  }

  @Override
  public int isNullable(int column) {
    return columnNullable;
  }

  @Override
  public String getTableName(int column) {
    return "";
  }

  @Override
  public String getSchemaName(int column) {
    return "";
  }

  @Override
  public String getCatalogName(int column) {
    return "";
  }

  @Override
  public boolean isSearchable(int column) {
    return true;
  }

  @Override
  public boolean isReadOnly(int column) {
    return true;
  }

  @Override
  public boolean isAutoIncrement(int column) {
    return false;
  }

  @Override
  public boolean isCurrency(int column) {
    return false;
  }

  @Override
  public boolean isWritable(int column) {
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int column) {
    return false;
  }
}
