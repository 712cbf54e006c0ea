package dev.skep.jdbc;

import java.sql.SQLException;
import java.sql.Wrapper;

/// A JDBC object that wraps no other.
interface SelfWrapper extends Wrapper {
  @Override
  default <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw new SQLException("This object is no " + type.getName(), "HY000");
    }
    return type.cast(this);
  }

  @Override
  default boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }
}
