package dev.skep.session.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A seeded query that means the same in HiveQL and in DuckDB's dialect, and has one right answer.
final class RandomQuery {
  private final Dice dice;
  private final List<Source> commonTables = new ArrayList<>();
  private final List<Kind> kinds;
  private final String sql;
  private boolean mayReadLarge;
  private int tablesLeft;
  private int names;

  /// A table's name or a FROM clause, with its columns.
  private record Source(String sql, List<Term> columns) {}

  RandomQuery(long seed) {
    dice = new Dice(seed);
    mayReadLarge = dice.chance(5);
    tablesLeft = mayReadLarge ? 2 : dice.between(1, 6);
    String with = "";
    if (tablesLeft > 2 && dice.chance(15)) {
      List<Kind> common = someKinds();
      with = "WITH w AS (" + query(common, List.of()) + ") ";
      commonTables.add(new Source("w", outputs(common)));
      tablesLeft = Math.max(2, tablesLeft);
    }
    kinds = someKinds();
    sql = with + query(kinds, List.of());
  }

  String hiveQl() {
    return sql;
  }

  String duckDb() {
    return sql.replace("LEFT SEMI", "SEMI").replace("LEFT ANTI", "ANTI");
  }

  List<Kind> kinds() {
    return kinds;
  }

  /// Whether rows of the result come in an order that tells all different ones apart.
  boolean isOrdered() {
    return sql.matches("(?s).*(FIRST|LAST|LIMIT \\d+|OFFSET \\d+)");
  }

  boolean mayGrow() {
    return tablesLeft > 0;
  }

  String subquery(Kind kind, List<Term> outer) {
    return query(List.of(kind), dice.chance(70) ? outer : List.of());
  }

  String scalar(Kind kind, List<Term> outer) {
    List<Term> visible = dice.chance(70) ? outer : List.of();
    if (dice.chance(25)) {
      return "(" + select(List.of(kind), visible) + order(List.of(kind)) + " LIMIT 1)";
    }
    Source from = from(visible);
    Scalars scalars = scalars(from.columns(), visible);
    SetFunctions functions = new SetFunctions(dice, scalars.local());
    String having =
        dice.chance(10) ? " HAVING " + functions.aggregate(Kind.WHOLE).sql() + " > 1" : "";
    return "(SELECT %s FROM %s%s%s)"
        .formatted(functions.aggregate(kind).sql(), from.sql(), where(scalars), having);
  }

  private String query(List<Kind> wanted, List<Term> outer) {
    String body = select(wanted, outer);
    if (mayGrow() && dice.chance(15)) {
      String operator = dice.pick("UNION", "UNION", "INTERSECT", "EXCEPT") + dice.pick("", " ALL");
      body += " " + operator + " " + select(wanted, outer);
    }
    if (!dice.chance(15)) {
      return body;
    }
    String offset = dice.chance(25) ? " OFFSET " + dice.between(1, 3) : "";
    return body + order(wanted) + (dice.chance(75) ? " LIMIT " + dice.between(0, 6) + offset : "");
  }

  private String order(List<Kind> wanted) {
    return new SetFunctions(dice, scalars(List.of(), List.of())).order(outputs(wanted));
  }

  private String select(List<Kind> wanted, List<Term> outer) {
    Source from = from(outer);
    Scalars scalars = scalars(from.columns(), outer);
    String tail = from.sql() + where(scalars);
    if (dice.chance(30)) {
      Source groups = groups(scalars.local(), wanted, !outer.isEmpty());
      tail += groups.sql();
      scalars = scalars(groups.columns(), outer).withoutSubqueries();
      if (groups.sql().isEmpty() || dice.chance(30)) {
        // The count makes this a query of aggregates even if no other is used.
        tail += " HAVING count(*) >= 0" + (dice.chance(50) ? " AND " + scalars.condition(1) : "");
      }
      if (tail.endsWith(">= 0") && mayGrow() && dice.chance(30)) {
        tail += " AND count(*) >= " + scalar(Kind.WHOLE, List.of());
      }
    }
    if (dice.chance(4)) {
      String window = new SetFunctions(dice, scalars.local()).window(Kind.WHOLE, false);
      tail += " QUALIFY %s %s %d".formatted(window, dice.pick("=", "<=", ">"), dice.between(1, 3));
    }
    boolean hasWindows = dice.chance(15);
    List<String> items = new ArrayList<>();
    for (Kind kind : wanted) {
      String value =
          hasWindows && dice.chance(60)
              ? new SetFunctions(dice, scalars.local()).window(kind, items.isEmpty())
              : scalars.value(kind, dice.between(0, 2));
      items.add(value + " AS c" + items.size());
    }
    return "SELECT %s%s FROM %s"
        .formatted(dice.chance(10) ? "DISTINCT " : "", String.join(", ", items), tail);
  }

  /// A GROUP BY clause, with the keys and aggregates that may be used after it.
  private Source groups(Scalars scalars, List<Kind> wanted, boolean isCorrelated) {
    List<Term> keys = dice.several(0, 3, () -> key(scalars)).stream().distinct().toList();
    List<Term> usable = new ArrayList<>(keys);
    SetFunctions functions = new SetFunctions(dice, scalars);
    wanted.forEach(kind -> usable.add(functions.aggregate(kind)));
    if (keys.isEmpty()) {
      return new Source("", usable);
    }
    String list = Term.list(keys);
    List<String> forms = new ArrayList<>();
    if (keys.size() > 1) {
      forms.add("GROUPING SETS ((%s), (%s))".formatted(list, keys.getLast().sql()));
      forms.add(
          "GROUPING SETS ((%s))"
              .formatted(String.join("), (", keys.stream().map(Term::sql).toList())));
    }
    // In a correlated subquery DuckDB loses the row that the empty set has even for no input.
    if (!isCorrelated) {
      forms.addAll(List.of("ROLLUP (" + list + ")", "CUBE (" + list + ")"));
    }
    if (forms.isEmpty() || dice.chance(75)) {
      return new Source(" GROUP BY " + list, usable);
    }
    usable.add(new Term("grouping(" + dice.pick(keys).sql() + ")", Kind.WHOLE));
    return new Source(" GROUP BY " + dice.pick(forms), usable);
  }

  private Term key(Scalars scalars) {
    Term column = dice.pick(scalars.own());
    Kind kind = column.kind();
    return dice.chance(85)
        ? column
        : new Term("coalesce(%s, %s)".formatted(column.sql(), scalars.value(kind, 0)), kind);
  }

  private String where(Scalars scalars) {
    List<String> conjuncts = new ArrayList<>();
    if (!scalars.outer().isEmpty()) {
      conjuncts.addAll(
          dice.several(dice.chance(85) ? 1 : 0, 1, () -> scalars.link(scalars.outer())));
    }
    conjuncts.addAll(dice.several(0, dice.between(1, 2), () -> scalars.condition(2)));
    return conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts);
  }

  private Source from(List<Term> outer) {
    Source first = item(outer);
    StringBuilder from = new StringBuilder(first.sql());
    List<Term> columns = new ArrayList<>(first.columns());
    while (mayGrow() && dice.chance(45)) {
      String kind =
          dice.pick("", "", "", "", "LEFT", "LEFT", "RIGHT", "FULL", "LEFT SEMI", "LEFT ANTI");
      Source next = item(List.of());
      List<Term> both = Stream.concat(columns.stream(), next.columns().stream()).toList();
      List<String> conjuncts =
          new ArrayList<>(
              dice.several(
                  1, dice.between(1, 2), () -> scalars(next.columns(), outer).link(columns)));
      if (dice.chance(30)) {
        Scalars scalars = scalars(both, kind.isEmpty() ? outer : List.of());
        conjuncts.add(scalars.withoutSubqueries().condition(1));
      }
      String on = String.join(dice.chance(95) ? " AND " : " OR ", conjuncts);
      from.append(" %s JOIN %s ON %s".formatted(kind, next.sql(), on));
      if (!kind.contains(" ")) {
        columns.addAll(next.columns());
      }
    }
    return new Source(from.toString(), columns);
  }

  private Source item(List<Term> outer) {
    String alias = "a" + names++;
    Source source;
    if (tablesLeft > 1 && dice.chance(28)) {
      List<Kind> derived = someKinds();
      source =
          new Source(
              "(" + query(derived, dice.chance(30) ? outer : List.of()) + ")", outputs(derived));
    } else {
      tablesLeft--;
      source = !commonTables.isEmpty() && dice.chance(60) ? dice.pick(commonTables) : table();
    }
    return new Source(
        source.sql() + " " + alias,
        source.columns().stream()
            .map(column -> new Term(alias + "." + column.sql(), column.kind()))
            .toList());
  }

  private Source table() {
    boolean isLarge = mayReadLarge && dice.chance(60);
    mayReadLarge &= !isLarge;
    return new Source(isLarge ? RandomTables.LARGE : RandomTables.pick(dice), RandomTables.COLUMNS);
  }

  private Scalars scalars(List<Term> own, List<Term> outer) {
    return new Scalars(dice, own, outer, Optional.of(this));
  }

  private List<Kind> someKinds() {
    return dice.several(1, 4, () -> Kind.any(dice));
  }

  private static List<Term> outputs(List<Kind> kinds) {
    return IntStream.range(0, kinds.size()).mapToObj(i -> new Term("c" + i, kinds.get(i))).toList();
  }
}
