package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Query;
import dev.skep.hiveql.tree.Term;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.BoundQuery.ResultColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Names the items of a select list as Hive does.
final class ResultNames {
  private final List<Query.Item> items;
  private final Set<String> taken = new HashSet<>();

  ResultNames(List<Query.Item> items) {
    this.items = items;
    for (Query.Item item : items) {
      Identifier name = item.aliases().isEmpty() ? ownName(item.term()) : item.aliases().getFirst();
      if (name != null) {
        taken.add(name.name());
      }
    }
  }

  /// Gives the first columns of a query other names.
  static BoundQuery rename(BoundQuery query, List<Identifier> names) {
    if (names.size() > query.columns().size()) {
      throw Errors.invalid(
          names.getFirst().position(),
          "%s are given for a query of %s"
              .formatted(
                  Errors.count(names.size(), "column name"),
                  Errors.count(query.columns().size(), "column")));
    }
    List<ResultColumn> columns = new ArrayList<>(query.columns());
    for (int i = 0; i < names.size(); i++) {
      columns.set(i, new ResultColumn(names.get(i).name(), null, columns.get(i).column()));
    }
    return new BoundQuery(query.plan(), columns, query.allocator());
  }

  NamedValue name(int index, Expression value) {
    Query.Item item = items.get(index);
    if (!item.aliases().isEmpty()) {
      return new NamedValue(null, item.aliases().getFirst().name(), value);
    }
    Identifier own = ownName(item.term());
    if (own != null) {
      return new NamedValue(qualifier(item.term(), value), own.name(), value);
    }
    // A cast of a column keeps the column's name, if that is free.
    if (item.term() instanceof Term.Cast cast
        && cast.value() instanceof Term.Name name
        && !hasStar()
        && taken.add(name.parts().getLast().name())) {
      return new NamedValue(null, name.parts().getLast().name(), value);
    }
    String numbered = "_c" + index;
    while (taken.contains(numbered)) {
      numbered += "_1";
    }
    return new NamedValue(null, numbered, value);
  }

  private boolean hasStar() {
    return items.stream().anyMatch(item -> item.term() instanceof Term.Star);
  }

  private static @Nullable Identifier ownName(Term term) {
    if (term instanceof Term.Member member) {
      return member.field();
    }
    return term instanceof Term.Name name ? name.parts().getLast() : null;
  }

  private static @Nullable String qualifier(Term term, Expression value) {
    return term instanceof Term.Name(List<Identifier> parts)
            && parts.size() > 1
            && value instanceof Expression.Column
        ? parts.get(parts.size() - 2).name()
        : null;
  }
}
