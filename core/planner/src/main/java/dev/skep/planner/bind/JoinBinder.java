package dev.skep.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.error.Suggestions;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Relation;
import dev.skep.planner.bind.scalar.Calls;
import dev.skep.planner.bind.scalar.Comparisons;
import dev.skep.planner.bind.scalar.Conditionals;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.logical.JoinKind;
import dev.skep.planner.logical.LogicalPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Binds one join, whose sides are bound.
final class JoinBinder {
  private final Relation.Join join;
  private final FromPart left;
  private final FromPart right;
  private final JoinKind kind;
  private final Block block;

  JoinBinder(Environment environment, Relation.Join join, FromPart left, FromPart right) {
    this.join = join;
    this.left = left;
    this.right = right;
    this.block = new Block(environment, left.scope().plus(right.scope()));
    this.kind =
        switch (join.type()) {
          case INNER, CROSS -> JoinKind.INNER;
          case LEFT -> JoinKind.LEFT;
          case RIGHT -> JoinKind.RIGHT;
          case FULL -> JoinKind.FULL;
          case LEFT_SEMI -> JoinKind.SEMI;
          case LEFT_ANTI -> JoinKind.ANTI;
        };
  }

  FromPart bind() {
    Optional<String> shared = left.scope().aliasSharedWith(right.scope());
    if (shared.isPresent()) {
      throw Errors.at(
          join.position(),
          ErrorCode.AMBIGUOUS_NAME,
          "Ambiguous table alias '" + shared.get() + "'; give each table an alias of its own");
    }
    if (!join.using().isEmpty()) {
      return using();
    }
    Expression condition =
        join.on() == null
            ? Expression.TRUE
            : block.in(Clause.ON).condition(join.on(), join.position());
    return new FromPart(plan(condition), keepsOnlyLeft() ? left.scope() : block.scope());
  }

  private boolean keepsOnlyLeft() {
    return kind == JoinKind.SEMI || kind == JoinKind.ANTI;
  }

  private FromPart using() {
    Calls calls = block.environment().calls();
    List<Expression> tests = new ArrayList<>();
    List<NamedValue> common = new ArrayList<>();
    List<NamedValue> replaced = new ArrayList<>();
    for (Identifier name : join.using()) {
      NamedValue ours = usingColumn(left, name, "left");
      NamedValue theirs = usingColumn(right, name, "right");
      tests.add(
          Errors.locate(
              name.position(),
              () -> new Comparisons(calls, block).compare("=", ours.value(), theirs.value())));
      common.add(Errors.locate(name.position(), () -> merge(ours, theirs)));
      replaced.add(ours);
      replaced.add(theirs);
    }
    Scope scope = keepsOnlyLeft() ? left.scope() : block.scope().merging(common, replaced);
    return new FromPart(plan(Expressions.and(tests)), scope);
  }

  private NamedValue merge(NamedValue ours, NamedValue theirs) {
    if (kind != JoinKind.FULL) {
      return kind == JoinKind.RIGHT ? theirs : ours;
    }
    Conditionals conditionals = new Conditionals(block.environment().calls(), block);
    Expression either = conditionals.coalesce(List.of(ours.value(), theirs.value()));
    return new NamedValue(ours.qualifier(), ours.name(), either);
  }

  private static NamedValue usingColumn(FromPart side, Identifier name, String which) {
    NamedValue column = side.scope().find(List.of(), name);
    if (column == null) {
      throw Errors.at(
          name.position(),
          ErrorCode.COLUMN_NOT_FOUND,
          "USING names '%s', which the join's %s side does not have%s"
              .formatted(
                  name, which, Suggestions.didYouMean(name.text(), side.scope().names(false))));
    }
    return column;
  }

  private LogicalPlan plan(Expression condition) {
    if (block.deferred().isEmpty()) {
      return new LogicalPlan.Join(kind, left.plan(), right.plan(), condition);
    }
    if (kind == JoinKind.INNER) {
      PlanBuilder builder =
          block.builder(new LogicalPlan.Join(kind, left.plan(), right.plan(), Expression.TRUE));
      builder.filter(condition);
      return builder.plan();
    }
    return withDeferredOnSides(condition);
  }

  /// No filter above an outer join can stand for its condition, so each subquery in it goes below,
  /// on the side that it reads.
  private LogicalPlan withDeferredOnSides(Expression condition) {
    PlanBuilder ours = block.builder(left.plan());
    PlanBuilder theirs = block.builder(right.plan());
    List<Column> pending = new ArrayList<>(block.deferred().keySet());
    pending.sort(Comparator.comparingInt(Column::id));
    for (Column column : pending) {
      Set<Column> reads = requireNonNull(block.deferred().get(column)).reads();
      boolean readsRight = !Collections.disjoint(reads, theirs.plan().output());
      if (readsRight && !Collections.disjoint(reads, ours.plan().output())) {
        throw SkepException.notSupported(
            "In the ON clause of a " + kind + " join, a subquery that uses both sides");
      }
      (readsRight ? theirs : ours).supply(column);
    }
    return new LogicalPlan.Join(kind, ours.plan(), theirs.plan(), condition);
  }
}
