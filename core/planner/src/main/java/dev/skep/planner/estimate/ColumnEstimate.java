package dev.skep.planner.estimate;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/// What is expected of one column's values.
///
/// @param distinct how many different values there are
/// @param domain how many there were before conditions on other columns dropped rows
/// @param sourceRows the size of the table that the values come from. Columns that agree in it are
///   taken to be of one table, and so to have no more combinations than that
/// @param low the least value on a number line; NaN if unknown
/// @param high the greatest, likewise
public record ColumnEstimate(
    double distinct, double domain, double sourceRows, double nullShare, double low, double high) {
  public ColumnEstimate {
    distinct = Math.max(1, distinct);
    domain = Math.max(distinct, domain);
  }

  public static ColumnEstimate unknown(double distinct, double rows) {
    return new ColumnEstimate(distinct, distinct, rows, 0, Double.NaN, Double.NaN);
  }

  /// Where a value in the classes of `Values` lies on a number line; NaN if it has no such place.
  static double position(@Nullable Object value) {
    return switch (value) {
      case Number number -> number.doubleValue();
      case LocalDate date -> date.toEpochDay();
      case LocalDateTime time -> time.toEpochSecond(ZoneOffset.UTC);
      case Instant instant -> instant.getEpochSecond();
      case null, default -> Double.NaN;
    };
  }

  boolean hasRange() {
    return Double.isFinite(high - low);
  }

  ColumnEstimate atMost(double values) {
    return values >= distinct
        ? this
        : new ColumnEstimate(values, domain, sourceRows, nullShare, low, high);
  }

  /// After a share of `rows` rows was kept without regard to this column.
  ColumnEstimate thinned(double rows, double share) {
    return share >= 1
        ? this
        : atMost(-distinct * Math.expm1(Math.max(1, rows / distinct) * Math.log1p(-share)));
  }

  /// After a condition on this very column kept a share of the rows.
  ColumnEstimate restricted(double share) {
    return new ColumnEstimate(distinct * share, domain * share, sourceRows, 0, low, high);
  }

  public ColumnEstimate withNullShare(double share) {
    return new ColumnEstimate(distinct, domain, sourceRows, share, low, high);
  }
}
