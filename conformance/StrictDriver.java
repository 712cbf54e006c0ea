import module java.base;
import module java.sql;

import java.lang.reflect.Proxy;
import java.util.logging.Logger;

/// Stands before the driver of the URL after `strict:`.
///
/// The suite takes any `SQLException` for the error that a negative case asks for. This driver
/// throws "is not supported" and internal errors as something else, so that such a case fails.
public final class StrictDriver implements Driver {
  private static final String PREFIX = "strict:";
  private static final Set<String> NO_ANSWER = Set.of("0A000", "XX000");

  @Override
  public Connection connect(String url, Properties properties) throws SQLException {
    String inner = url.substring(PREFIX.length());
    return guard(Connection.class, DriverManager.getConnection(inner, properties));
  }

  private static <T> T guard(Class<T> type, Object target) {
    InvocationHandler handler =
        (_, method, arguments) -> {
          try {
            Object result = method.invoke(target, arguments);
            Class<?> returned = method.getReturnType();
            return returned == Statement.class || returned == ResultSet.class
                ? guard(returned, result)
                : result;
          } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof SQLException failure
                    && NO_ANSWER.contains(failure.getSQLState())
                ? new RuntimeException(failure.getMessage())
                : thrown.getCause();
          }
        };
    return type.cast(
        Proxy.newProxyInstance(
            StrictDriver.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 1;
  }

  @Override
  public int getMinorVersion() {
    return 0;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException();
  }
}
