package dev.skep.planner.bind;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.Suggestions;
import dev.skep.engine.expression.Expression;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Term;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.bind.scalar.Members;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Finds what a name in one clause stands for: a column of the FROM clause, an alias of the select
/// list, or a column of an enclosing query.
record NameResolver(Block block, Clause clause) {
  /// A database, a table and a column.
  private static final int LONGEST_COLUMN_NAME = 3;

  Expression resolve(Term.Name name) {
    Expression value = find(name);
    if (value == null) {
      String text = spell(name.parts());
      List<String> known = new ArrayList<>(block.scope().names(name.parts().size() > 1));
      known.addAll(block.aliases().names(false));
      throw Errors.at(
          name.parts().getFirst().position(),
          ErrorCode.COLUMN_NOT_FOUND,
          "Invalid table alias or column reference '" + text + "'" + advice(text, known));
    }
    return value;
  }

  @Nullable Expression find(Term.Name name) {
    List<Identifier> parts = name.parts();
    for (int used = Math.min(parts.size(), LONGEST_COLUMN_NAME); used > 0; used--) {
      Expression value = used == 1 ? unqualified(parts.getFirst()) : qualified(parts, used);
      if (value != null) {
        if (clause.followsGrouping()) {
          block.aggregation().noteMention(value, parts.get(used - 1));
        }
        for (Identifier field : parts.subList(used, parts.size())) {
          value = Members.named(block.environment().calls(), value, field);
        }
        return value;
      }
    }
    Correlation outer = block.environment().outer();
    return outer == null ? null : outer.find(name);
  }

  List<NamedValue> star(Term.Star star) {
    List<NamedValue> columns =
        block
            .scope()
            .star(star.qualifier())
            .orElseThrow(
                () ->
                    Errors.at(
                        star.position(),
                        ErrorCode.COLUMN_NOT_FOUND,
                        "Invalid table alias '" + spell(star.qualifier()) + "'"));
    if (columns.isEmpty()) {
      throw Errors.invalid(star.position(), "* needs a FROM clause");
    }
    return columns;
  }

  private @Nullable Expression qualified(List<Identifier> parts, int used) {
    NamedValue column = block.scope().find(parts.subList(0, used - 1), parts.get(used - 1));
    return column == null ? null : column.value();
  }

  private @Nullable Expression unqualified(Identifier name) {
    if (clause.followsGrouping() && name.name().equals("grouping__id")) {
      Expression column = input(name);
      return column == null ? block.aggregation().groupingId(name) : column;
    }
    return switch (clause) {
      case VALUE, ON, LATERAL_VIEW, WHERE, GROUP_BY, AGGREGATE_ARGUMENT, SELECT -> input(name);
      case ORDER_BY -> {
        Expression alias = alias(name);
        yield alias == null ? input(name) : alias;
      }
      case QUALIFY -> {
        Expression column = input(name);
        yield column == null ? alias(name) : column;
      }
      case HAVING -> inHaving(name);
    };
  }

  /// An alias hides a column of the same name, unless that is a grouping key.
  private @Nullable Expression inHaving(Identifier name) {
    Expression alias = key(name) == null ? alias(name) : null;
    return alias == null ? input(name) : alias;
  }

  private @Nullable NamedValue key(Identifier name) {
    return block.scope().find(List.of(), name, block.aggregation()::isKey);
  }

  /// After grouping, a name that several tables have is not ambiguous if only one is a key.
  private @Nullable Expression input(Identifier name) {
    NamedValue key = clause.followsGrouping() ? key(name) : null;
    NamedValue column = key == null ? block.scope().find(List.of(), name) : key;
    return column == null ? null : column.value();
  }

  private @Nullable Expression alias(Identifier name) {
    NamedValue column = block.aliases().find(List.of(), name);
    return column == null ? null : block.repeatable(column.value(), 2);
  }

  private static String advice(String name, List<String> known) {
    if (known.contains(name.toLowerCase(Locale.ROOT))) {
      return "; an alias of the select list cannot be used here";
    }
    String suggestion = Suggestions.didYouMean(name, known);
    if (!suggestion.isEmpty() || known.isEmpty()) {
      return suggestion;
    }
    List<String> shown = known.stream().distinct().limit(20).toList();
    String more = known.stream().distinct().count() > shown.size() ? ", …" : "";
    return "; possible column names are " + String.join(", ", shown) + more;
  }

  private static String spell(List<Identifier> parts) {
    return parts.stream().map(Identifier::text).collect(Collectors.joining("."));
  }
}
