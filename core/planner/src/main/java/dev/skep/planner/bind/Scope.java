package dev.skep.planner.bind;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.engine.expression.Expression;
import dev.skep.hiveql.StatementLimits;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.logical.BoundQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The columns that a FROM clause offers, by name.
final class Scope {
  static final Scope EMPTY = new Scope(List.of(), List.of(), Set.of());

  /// The time to plan a join grows faster than the number of its tables.
  private static final int MAX_SOURCES = 500;

  /// One table's columns.
  ///
  /// @param database for a stored table or view that has no alias of its own
  /// @param listed those that `*` stands for
  /// @param byName virtual columns too; a subquery may give several columns one name
  private record Source(
      @Nullable String database,
      @Nullable String alias,
      List<NamedValue> listed,
      Map<String, List<NamedValue>> byName) {
    boolean isNamedBy(List<Identifier> qualifier) {
      return qualifier.getLast().name().equals(alias)
          && (qualifier.size() == 1
              || (qualifier.size() == 2 && qualifier.getFirst().name().equals(database)));
    }
  }

  private final List<Source> sources;
  private final List<NamedValue> listed;

  /// The columns that USING has merged, which only a qualified name still reaches.
  private final Set<NamedValue> merged;

  private Scope(List<Source> sources, List<NamedValue> listed, Set<NamedValue> merged) {
    this.sources = sources;
    this.listed = listed;
    this.merged = merged;
  }

  /// Columns that no qualifier reaches.
  static Scope of(List<NamedValue> columns) {
    return of(null, null, columns, List.of());
  }

  static Scope of(
      @Nullable String database,
      @Nullable String alias,
      List<NamedValue> listed,
      List<NamedValue> virtual) {
    Map<String, List<NamedValue>> byName = HashMap.newHashMap(listed.size() + virtual.size());
    listed.forEach(column -> byName.merge(column.name(), List.of(column), Scope::concat));
    virtual.forEach(column -> byName.putIfAbsent(column.name(), List.of(column)));
    return new Scope(List.of(new Source(database, alias, listed, byName)), listed, Set.of());
  }

  static Scope of(@Nullable String database, @Nullable String alias, BoundQuery query) {
    List<NamedValue> columns = new ArrayList<>();
    query.columns().forEach(c -> columns.add(new NamedValue(alias, c.name(), c.column())));
    return of(database, alias, columns, List.of());
  }

  Scope plus(Scope right) {
    if (sources.size() + right.sources.size() > MAX_SOURCES) {
      throw StatementLimits.exceeded(
          "has more than %,d tables and lateral views in one FROM clause",
          MAX_SOURCES, "join them in steps");
    }
    Set<NamedValue> allMerged = new HashSet<>(merged);
    allMerged.addAll(right.merged);
    return new Scope(concat(sources, right.sources), concat(listed, right.listed), allMerged);
  }

  /// Puts the columns of a USING clause first, in place of those that they were made from.
  Scope merging(List<NamedValue> common, List<NamedValue> replaced) {
    Set<NamedValue> allMerged = new HashSet<>(merged);
    allMerged.addAll(replaced);
    List<NamedValue> rest = listed.stream().filter(column -> !allMerged.contains(column)).toList();
    // A column of an earlier USING may equal its successor, so its source goes instead of hiding
    // it.
    List<Source> kept = new ArrayList<>();
    for (Source source : sources) {
      kept.addAll(source.alias() == null ? without(source, allMerged) : List.of(source));
    }
    return new Scope(concat(of(common).sources, kept), concat(common, rest), allMerged);
  }

  /// An alias that both scopes use.
  Optional<String> aliasSharedWith(Scope right) {
    for (Source theirs : right.sources) {
      for (Source ours : sources) {
        if (ours.alias() != null && ours.alias().equals(theirs.alias())) {
          return Optional.of(ours.alias());
        }
      }
    }
    return Optional.empty();
  }

  /// What `*` or `qualifier.*` stands for; empty if no table has that name.
  Optional<List<NamedValue>> star(List<Identifier> qualifier) {
    if (qualifier.isEmpty()) {
      return Optional.of(listed);
    }
    return sources.stream()
        .filter(source -> source.isNamedBy(qualifier))
        .map(Source::listed)
        .reduce(Scope::concat);
  }

  /// @param qualifier empty, a table's alias, or a database and a table
  @Nullable NamedValue find(List<Identifier> qualifier, Identifier column) {
    return find(qualifier, column, _ -> true);
  }

  /// Looks only among the columns whose values pass a test.
  @Nullable NamedValue find(
      List<Identifier> qualifier, Identifier column, Predicate<Expression> counts) {
    String name = column.name();
    NamedValue found = null;
    for (Source source : sources) {
      List<NamedValue> candidates = source.byName().get(name);
      if (candidates == null || !(qualifier.isEmpty() || source.isNamedBy(qualifier))) {
        continue;
      }
      for (NamedValue candidate : candidates) {
        if (!counts.test(candidate.value())
            || (qualifier.isEmpty() && source.alias() != null && isMerged(candidate))) {
          continue;
        }
        if (found != null && !found.value().equals(candidate.value())) {
          throw ambiguous(column, found, candidate);
        }
        found = candidate;
      }
    }
    return found;
  }

  /// The names to suggest from: `alias.column` if `qualified`, else `column`.
  List<String> names(boolean qualified) {
    return sources.stream()
        .flatMap(source -> source.listed().stream())
        .map(c -> qualified && c.qualifier() != null ? c.qualifier() + "." + c.name() : c.name())
        .toList();
  }

  private boolean isMerged(NamedValue column) {
    return !merged.isEmpty() && merged.contains(column);
  }

  private static List<Source> without(Source source, Set<NamedValue> hidden) {
    return of(source.listed().stream().filter(column -> !hidden.contains(column)).toList()).sources;
  }

  private static SkepException ambiguous(Identifier column, NamedValue first, NamedValue second) {
    String advice =
        first.qualifier() == null
                || second.qualifier() == null
                || first.qualifier().equals(second.qualifier())
            ? "give the columns different aliases"
            : "write %s.%s or %s.%s"
                .formatted(first.qualifier(), column, second.qualifier(), column);
    return Errors.at(
        column.position(),
        ErrorCode.AMBIGUOUS_NAME,
        "Ambiguous column reference '" + column + "'; " + advice);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    List<T> both = new ArrayList<>(first.size() + second.size());
    both.addAll(first);
    both.addAll(second);
    return both;
  }
}
