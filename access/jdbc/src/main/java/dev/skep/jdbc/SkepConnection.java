package dev.skep.jdbc;

import dev.skep.columns.error.SkepException;
import dev.skep.session.Session;
import dev.skep.session.SessionOptions;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/// A session. Each statement commits by itself.
public abstract class SkepConnection implements Connection, SelfWrapper {
  private static final Completion<SkepConnection> COMPLETE = new Completion<>(SkepConnection.class);

  private final String url;
  private final Session session;
  private final List<String> warnings;
  private volatile boolean closed;

  SkepConnection(String url, Session session, List<String> warnings) {
    this.url = url;
    this.session = session;
    this.warnings = warnings;
  }

  /// @param url without its settings, which may hold secrets
  static SkepConnection open(String url, SessionOptions options) throws SQLException {
    List<String> warnings = new CopyOnWriteArrayList<>();
    return COMPLETE.create(
        url, Errors.translating(() -> Session.open(options, warnings::add)), warnings);
  }

  Session session() throws SQLException {
    Errors.checkOpen(closed, "connection");
    return session;
  }

  String url() {
    return url;
  }

  @Override
  public Statement createStatement() throws SQLException {
    Errors.checkOpen(closed, "connection");
    return SkepStatement.create(this);
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    checkKind(type, concurrency);
    return createStatement();
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    Errors.checkOpen(closed, "connection");
    return SkepPreparedStatement.create(this, sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    checkKind(type, concurrency);
    return prepareStatement(sql);
  }

  private static void checkKind(int type, int concurrency) throws SQLException {
    if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
      throw Errors.notSupported("A result set that scrolls or can be updated");
    }
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    Errors.checkOpen(closed, "connection");
    return SkepDatabaseMetaData.create(this);
  }

  @Override
  public String getSchema() throws SQLException {
    return session().database();
  }

  @Override
  public void setSchema(String database) throws SQLException {
    try {
      session().use(database);
    } catch (SkepException failure) {
      throw Errors.translate(failure);
    }
  }

  @Override
  public @Nullable String getCatalog() {
    return null;
  }

  /// JDBC asks a driver without catalogs to ignore this.
  @Override
  public void setCatalog(String catalog) {}

  @Override
  public String nativeSQL(String sql) {
    return sql;
  }

  @Override
  public boolean getAutoCommit() {
    return true;
  }

  @Override
  public void setAutoCommit(boolean enabled) throws SQLException {
    if (!enabled) {
      throw Errors.notSupported("A transaction of several statements");
    }
  }

  @Override
  public int getTransactionIsolation() {
    return TRANSACTION_NONE;
  }

  @Override
  public int getHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    if (readOnly) {
      throw Errors.notSupported("A read-only connection");
    }
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return Errors.chain(warnings);
  }

  @Override
  public void clearWarnings() {
    warnings.clear();
  }

  @Override
  public boolean isValid(int timeoutSeconds) {
    return !closed;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() throws SQLException {
    closed = true;
    try {
      session.close();
    } catch (SkepException failure) {
      throw Errors.translate(failure);
    }
  }
}
