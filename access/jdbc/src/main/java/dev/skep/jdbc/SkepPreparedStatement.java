package dev.skep.jdbc;

import dev.skep.engine.expression.Expression.Literal;
import dev.skep.hiveql.HiveQl;
import dev.skep.session.Session;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement with `?` marks. Their values reach the binder as typed constants, never as text.
public abstract class SkepPreparedStatement extends SkepStatement implements PreparedStatement {
  private static final Completion<SkepPreparedStatement> COMPLETE =
      new Completion<>(SkepPreparedStatement.class);

  private final String sql;
  private final @Nullable Literal[] parameters;

  SkepPreparedStatement(SkepConnection connection, String sql, int parameterCount) {
    super(connection);
    this.sql = sql;
    parameters = new Literal[parameterCount];
  }

  static SkepPreparedStatement create(SkepConnection connection, String sql) throws SQLException {
    Session session = connection.session();
    return COMPLETE.create(
        connection, sql, Errors.translating(() -> HiveQl.countParameters(session.substitute(sql))));
  }

  private List<Literal> values() throws SQLException {
    List<Literal> values = new ArrayList<>();
    for (Literal parameter : parameters) {
      if (parameter == null) {
        throw new SQLException("Parameter " + (values.size() + 1) + " has no value", "07001");
      }
      values.add(parameter);
    }
    return values;
  }

  @Override
  public boolean execute() throws SQLException {
    return run(sql, values());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(sql, values());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return narrow(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(sql, values());
  }

  @Override
  public void addBatch() throws SQLException {
    queue(sql, values());
  }

  @Override
  public void clearParameters() {
    Arrays.fill(parameters, null);
  }

  /// The columns are known only once the statement has run.
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ResultSet rows = getResultSet();
    return rows == null ? null : rows.getMetaData();
  }

  @Override
  public void setObject(int position, @Nullable Object value) throws SQLException {
    parameters[Errors.index(position, parameters.length, "parameter")] =
        JavaValues.toLiteral(value);
  }

  /// The value's own class decides its type; HiveQL converts it where it is used.
  @Override
  public void setObject(int position, @Nullable Object value, int sqlType) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setNull(int position, int sqlType) throws SQLException {
    setObject(position, null);
  }

  @Override
  public void setBoolean(int position, boolean value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setByte(int position, byte value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setShort(int position, short value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setInt(int position, int value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setLong(int position, long value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setFloat(int position, float value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setDouble(int position, double value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setBigDecimal(int position, @Nullable BigDecimal value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setString(int position, @Nullable String value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setBytes(int position, byte @Nullable [] value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setDate(int position, @Nullable Date value) throws SQLException {
    setObject(position, value);
  }

  @Override
  public void setTimestamp(int position, @Nullable Timestamp value) throws SQLException {
    setObject(position, value);
  }
}
