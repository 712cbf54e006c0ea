package dev.skep.session.random;

import java.util.List;
import java.util.stream.Collectors;

/// Random aggregates and window functions, none of which depends on the order of equal rows.
record SetFunctions(Dice dice, Scalars scalars) {
  /// The most columns that a window is sorted by, to tell all rows apart.
  private static final int MOST_SORT_KEYS = 16;

  Term aggregate(Kind kind) {
    return new Term(call(kind, dice.chance(20) ? "DISTINCT " : "", ""), kind);
  }

  /// @param mayNumberRows whether rows that are equal may get different values, which is harmless
  ///   for one call in a query
  String window(Kind kind, boolean mayNumberRows) {
    String partition =
        dice.chance(65)
            ? "PARTITION BY " + Term.list(dice.several(1, 2, () -> dice.pick(scalars.own())))
            : "";
    if (mayNumberRows && scalars.own().size() <= MOST_SORT_KEYS && dice.chance(50)) {
      return overSingleRows(kind, partition + order(scalars.own()));
    }
    String order = order(dice.several(1, 2, () -> dice.pick(scalars.own())));
    if (kind == Kind.WHOLE && dice.chance(35)) {
      return dice.pick("rank", "dense_rank") + "() OVER (" + partition + order + ")";
    }
    String frame =
        dice.pick(
            "",
            order,
            order + " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
            order + " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING");
    return call(kind, "", " OVER (" + partition + frame + ")");
  }

  String order(List<Term> keys) {
    return keys.stream()
        .map(key -> key.sql() + dice.pick("", " DESC") + dice.pick(" NULLS FIRST", " NULLS LAST"))
        .collect(Collectors.joining(", ", " ORDER BY ", ""));
  }

  private String overSingleRows(Kind kind, String window) {
    String frame =
        " ROWS BETWEEN %s AND %s"
            .formatted(
                dice.pick("UNBOUNDED PRECEDING", "2 PRECEDING", "CURRENT ROW"),
                dice.pick("UNBOUNDED FOLLOWING", "1 FOLLOWING", "CURRENT ROW"));
    String value = scalars.value(kind, 1);
    return switch (dice.between(kind == Kind.WHOLE ? 0 : 1, 3)) {
      case 0 -> dice.pick("row_number()", "ntile(3)") + " OVER (" + window + ")";
      case 1 ->
          "%s(%s, %d) OVER (%s)"
              .formatted(dice.pick("lag", "lead"), value, dice.between(1, 2), window);
      case 2 ->
          "%s(%s) OVER (%s%s)"
              .formatted(dice.pick("first_value", "last_value"), value, window, frame);
      default -> call(kind, "", " OVER (" + window + frame + ")");
    };
  }

  private String call(Kind kind, String distinct, String over) {
    if (kind == Kind.WHOLE && dice.chance(50)) {
      return switch (dice.between(0, 4)) {
        case 0, 1 -> "count(*)" + over;
        case 2, 3 -> "count(" + distinct + scalars.value(Kind.any(dice), 1) + ")" + over;
        default -> {
          Kind averaged = dice.pick(List.of(Kind.WHOLE, Kind.DECIMAL, Kind.DOUBLE));
          yield "CAST(floor(avg(%s%s)%s) AS BIGINT)"
              .formatted(distinct, scalars.value(averaged, 1), over);
        }
      };
    }
    String function = kind.isNumber() && dice.chance(50) ? "sum" : dice.pick("min", "max");
    return function + "(" + distinct + scalars.value(kind, 1) + ")" + over;
  }
}
