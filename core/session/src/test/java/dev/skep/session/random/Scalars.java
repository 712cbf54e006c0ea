package dev.skep.session.random;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Random scalar expressions over some columns.
///
/// @param outer the columns of enclosing queries
/// @param queries makes subqueries, where they are allowed
record Scalars(Dice dice, List<Term> own, List<Term> outer, Optional<RandomQuery> queries) {
  private static final List<String> COMPARISONS = List.of("=", "=", "<>", "<", "<=", ">", ">=");

  Scalars withoutSubqueries() {
    return new Scalars(dice, own, outer, Optional.empty());
  }

  /// Over this query's columns alone.
  Scalars local() {
    return new Scalars(dice, own, List.of(), Optional.empty());
  }

  String value(Kind kind, int depth) {
    if (depth == 0 || dice.chance(45)) {
      return leaf(kind);
    }
    if (kind == Kind.BOOLEAN && dice.chance(80)) {
      return condition(depth - 1);
    }
    Supplier<String> next = () -> value(kind, depth - 1);
    return switch (dice.between(0, 8)) {
      case 0 -> "coalesce(%s, %s)".formatted(next.get(), next.get());
      case 1 -> "nullif(%s, %s)".formatted(withoutSubqueries().leaf(kind), next.get());
      case 2 ->
          "CASE WHEN %s THEN %s%s END"
              .formatted(
                  condition(depth - 1), next.get(), dice.chance(70) ? " ELSE " + next.get() : "");
      case 3, 4 -> mayNest() ? queries.orElseThrow().scalar(kind, visible()) : leaf(kind);
      default -> function(kind, depth - 1);
    };
  }

  String condition(int depth) {
    if (mayNest() && dice.chance(25)) {
      return subqueryTest(queries.orElseThrow());
    }
    if (depth > 0 && dice.chance(40)) {
      String first = condition(depth - 1);
      return switch (dice.between(0, 7)) {
        case 0 -> "(NOT " + first + ")";
        case 1 -> "(" + first + dice.pick(" IS TRUE)", " IS NOT TRUE)", " IS FALSE)", " IS NULL)");
        case 2 -> sharedFactor();
        default -> "(" + first + dice.pick(" AND ", " OR ", " OR ") + condition(depth - 1) + ")";
      };
    }
    Kind kind = Kind.any(dice);
    String value = value(kind, depth);
    String not = dice.chance(30) ? " NOT" : "";
    return switch (dice.between(0, 11)) {
      case 0, 1 -> "(%s IS%s NULL)".formatted(value, dice.chance(50) ? " NOT" : "");
      case 2 -> "(%s%s IN (%s))".formatted(value, not, constants(kind));
      case 3 ->
          "(%s%s BETWEEN %s AND %s)".formatted(leaf(kind), not, leaf(kind), kind.literal(dice));
      case 4 -> "(%s IS%s DISTINCT FROM %s)".formatted(value, not, leaf(kind));
      case 5 ->
          "(%s%s LIKE '%s')".formatted(leaf(Kind.TEXT), not, dice.pick("a%", "%b%", "_", "%_b"));
      case 6, 7, 8 -> compare(value, comparable(kind).literal(dice));
      default -> compare(value, value(comparable(kind), depth));
    };
  }

  /// A comparison, mostly an equality, of one of these columns with one of `others`.
  String link(List<Term> others) {
    Term other = dice.pick(others);
    for (int attempt = 0; attempt < 2 && other.kind() != Kind.WHOLE; attempt++) {
      other = dice.pick(others);
    }
    String value = local().value(comparable(other.kind()), dice.chance(15) ? 1 : 0);
    return dice.chance(80)
        ? "(" + value + (dice.chance(90) ? " = " : " IS NOT DISTINCT FROM ") + other.sql() + ")"
        : compare(value, other.sql());
  }

  private String sharedFactor() {
    Scalars plain = withoutSubqueries();
    return "((%s AND %s) OR (%s AND %1$s))"
        .formatted(plain.condition(0), plain.condition(0), plain.condition(0));
  }

  private String subqueryTest(RandomQuery nested) {
    String not = dice.chance(40) ? "NOT " : "";
    if (dice.chance(40)) {
      return "(%sEXISTS (%s))".formatted(not, nested.subquery(Kind.any(dice), visible()));
    }
    Kind kind = Kind.any(dice);
    String value = withoutSubqueries().value(kind, 1);
    String test = dice.chance(70) ? not + "IN" : dice.pick(COMPARISONS) + dice.pick(" ANY", " ALL");
    return "(%s %s (%s))".formatted(value, test, nested.subquery(kind, visible()));
  }

  private String function(Kind kind, int depth) {
    return switch (kind) {
      case WHOLE ->
          switch (dice.between(0, 5)) {
            case 0 -> "length(" + value(Kind.TEXT, depth) + ")";
            case 1 -> dice.pick("year(", "month(") + value(Kind.DATE, depth) + ")";
            case 2 -> "(" + value(kind, depth) + dice.pick(" * 2)", " % 3)");
            default -> arithmetic(kind, depth);
          };
      case DECIMAL ->
          dice.chance(30) ? "(" + value(kind, depth) + " * 2)" : arithmetic(kind, depth);
      case DOUBLE -> arithmetic(kind, depth);
      case TEXT ->
          switch (dice.between(0, 2)) {
            case 0 -> "upper(" + value(kind, depth) + ")";
            case 1 -> "substr(%s, %d, 1)".formatted(value(kind, depth), dice.between(1, 2));
            default -> "(" + value(kind, depth) + " || " + value(kind, depth) + ")";
          };
      case DATE, BOOLEAN -> leaf(kind);
    };
  }

  private String arithmetic(Kind kind, int depth) {
    return dice.chance(20)
        ? "abs(" + value(kind, depth) + ")"
        : "(%s %s %s)"
            .formatted(
                value(kind, depth),
                dice.pick("+", "-"),
                value(dice.chance(70) ? kind : Kind.WHOLE, depth));
  }

  private String leaf(Kind kind) {
    List<Term> columns =
        (!outer.isEmpty() && dice.chance(12) ? outer : own)
            .stream().filter(column -> column.kind() == kind).toList();
    if (!columns.isEmpty() && dice.chance(93)) {
      return dice.pick(columns).sql();
    }
    return dice.chance(15) ? kind.nothing() : kind.literal(dice);
  }

  private String constants(Kind kind) {
    return String.join(
        ", ", dice.several(1, 4, () -> dice.chance(8) ? kind.nothing() : kind.literal(dice)));
  }

  private String compare(String left, String right) {
    return "(" + left + " " + dice.pick(COMPARISONS) + " " + right + ")";
  }

  private Kind comparable(Kind kind) {
    return kind.isNumber() && dice.chance(10)
        ? dice.pick(List.of(Kind.WHOLE, Kind.DECIMAL, Kind.DOUBLE))
        : kind;
  }

  private boolean mayNest() {
    return queries.isPresent() && queries.get().mayGrow();
  }

  private List<Term> visible() {
    return dice.chance(25) ? Stream.concat(own.stream(), outer.stream()).toList() : own;
  }
}
