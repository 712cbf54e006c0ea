package dev.skep.planner.bind;

import dev.skep.columns.error.ErrorCode;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.hiveql.tree.Query;
import dev.skep.hiveql.tree.Term;
import dev.skep.planner.bind.scalar.Errors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// Binds a GROUP BY clause.
final class GroupByBinder {
  private static final int MAX_CUBE_KEYS = 16;

  private final Block block;
  private final Query.Select select;
  private final Map<Term, Expression> byTerm = new HashMap<>();
  private final Map<Expression, Integer> positions = new LinkedHashMap<>();

  GroupByBinder(Block block, Query.Select select) {
    this.block = block;
    this.select = select;
  }

  /// Gives each key by its text, for select items that would not bind to an equal value a second
  /// time, such as subqueries.
  Map<Term, Expression> bind(Query.GroupBy groupBy, Predicate<Column> isOwn) {
    List<Integer> keys = groupBy.keys().stream().map(this::add).toList();
    if (groupBy.kind() != Query.GroupingKind.PLAIN) {
      requireAtMost(keys.size(), Long.SIZE, "Grouping sets");
    }
    List<List<Integer>> sets =
        switch (groupBy.kind()) {
          case PLAIN -> List.of();
          case ROLLUP -> rollup(keys);
          case CUBE -> cube(keys);
          case SETS -> groupBy.sets().stream().map(this::set).toList();
        };
    block
        .aggregation()
        .groupBy(
            List.copyOf(positions.keySet()),
            sets.stream().map(set -> set.stream().distinct().sorted().toList()).distinct().toList(),
            isOwn);
    return byTerm;
  }

  private int add(Term key) {
    return positions.computeIfAbsent(value(key), _ -> positions.size());
  }

  private List<Integer> set(List<Term> terms) {
    List<Integer> set = new ArrayList<>();
    for (Term term : terms) {
      Integer position = positions.get(value(term));
      if (position == null) {
        throw Errors.invalid(
            select.position(), "A grouping set has an expression that GROUP BY does not list");
      }
      set.add(position);
    }
    return set;
  }

  private Expression value(Term key) {
    if (block.environment().settings().groupsByPosition()
        && key instanceof Term.Literal(_, Long position)) {
      List<Object> selected = new ArrayList<>();
      for (Query.Item item : select.items()) {
        selected.addAll(
            item.term() instanceof Term.Star star
                ? terms().names().star(star)
                : List.of(item.term()));
      }
      Object item = selected.get(SelectList.index(position, selected.size(), "GROUP BY"));
      return item instanceof NamedValue column ? column.value() : bound((Term) item);
    }
    return bound(aliased(key));
  }

  /// A name that is no column may be an alias of the select list.
  private Term aliased(Term key) {
    if (key instanceof Term.Name name
        && name.parts().size() == 1
        && terms().names().find(name) == null) {
      for (Query.Item item : select.items()) {
        if (item.aliases().equals(name.parts())) {
          return item.term();
        }
      }
    }
    return key;
  }

  private Expression bound(Term key) {
    return byTerm.computeIfAbsent(key, terms()::bind);
  }

  private TermBinder terms() {
    return block.in(Clause.GROUP_BY);
  }

  private static List<List<Integer>> rollup(List<Integer> keys) {
    return IntStream.rangeClosed(0, keys.size())
        .mapToObj(dropped -> keys.subList(0, keys.size() - dropped))
        .toList();
  }

  private List<List<Integer>> cube(List<Integer> keys) {
    int count = keys.size();
    requireAtMost(count, MAX_CUBE_KEYS, "CUBE");
    return IntStream.range(0, 1 << count)
        .mapToObj(
            absent ->
                IntStream.range(0, count)
                    .filter(i -> ((absent >> (count - 1 - i)) & 1) == 0)
                    .mapToObj(keys::get)
                    .toList())
        .toList();
  }

  private void requireAtMost(int keys, int most, String subject) {
    if (keys > most) {
      throw Errors.at(
          select.position(),
          ErrorCode.LIMIT_EXCEEDED,
          "%s can have at most %d keys, not %d".formatted(subject, most, keys));
    }
  }
}
