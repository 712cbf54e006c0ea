package dev.skep.planner.bind.scalar;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.functions.FunctionContext;
import dev.skep.hiveql.tree.SortItem;

/// The settings of Hive that change what a query means or whether it is allowed.
public record QuerySettings(FunctionContext context) {
  /// A check that is off unless its setting, or `hive.mapred.mode=strict`, turns it on.
  public enum StrictCheck {
    TYPE_SAFETY("type.safety"),
    CARTESIAN_PRODUCT("cartesian.product"),
    ORDER_WITHOUT_LIMIT("orderby.no.limit"),
    OFFSET_WITHOUT_ORDER("offset.no.orderby"),
    NO_PARTITION_FILTER("no.partition.filter");

    private final String key;

    StrictCheck(String suffix) {
      this.key = "hive.strict.checks." + suffix;
    }

    /// @param subject what the check refuses, such as "ORDER BY without LIMIT"
    public SkepException refuse(String subject) {
      return new SkepException(
          ErrorCode.INVALID_STATEMENT,
          subject + " is refused while " + key + " is true or hive.mapred.mode is strict");
    }
  }

  public boolean isOn(StrictCheck check) {
    String mode = context.setting("hive.mapred.mode", "");
    return mode.isEmpty() ? context.isEnabled(check.key, false) : mode.equalsIgnoreCase("strict");
  }

  public boolean nullsFirst(SortItem item) {
    return switch (item.nulls()) {
      case FIRST -> true;
      case LAST -> false;
      case UNSTATED -> item.descending() == context.isEnabled("hive.default.nulls.last", true);
    };
  }

  public boolean groupsByPosition() {
    return context.isEnabled("hive.groupby.position.alias", false) || bothByPosition();
  }

  public boolean ordersByPosition() {
    return context.isEnabled("hive.orderby.position.alias", true) || bothByPosition();
  }

  /// Whether a quoted name in a select list is a regular expression.
  public boolean hasPatternColumns() {
    return context.setting("hive.support.quoted.identifiers", "column").equalsIgnoreCase("none");
  }

  private boolean bothByPosition() {
    return context.isEnabled("hive.groupby.orderby.position.alias", false);
  }
}
