package dev.skep.hiveql.parse;

import dev.skep.hiveql.grammar.HiveQlParser;
import dev.skep.hiveql.tree.ColumnDefinition;
import dev.skep.hiveql.tree.ConstraintDefinition;
import dev.skep.hiveql.tree.ConstraintDefinition.Rule;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds columns and constraints.
final class ColumnBuilder {
  private ColumnBuilder() {}

  static ColumnDefinition column(HiveQlParser.ColumnContext column) {
    return new ColumnDefinition(
        Names.name(column.identifier()),
        TypeBuilder.type(column.dataType()),
        ClauseBuilder.string(column.comment()));
  }

  /// Adds the column's constraints to `constraints`.
  static ColumnDefinition column(
      HiveQlParser.ConstrainedColumnContext column, List<ConstraintDefinition> constraints) {
    String name = Names.name(column.identifier());
    for (HiveQlParser.ColumnConstraintContext constraint : column.columnConstraint()) {
      constraints.add(
          withOptions(
              Names.optionalName(constraint.name),
              List.of(name),
              rule(constraint),
              constraint.constraintOption()));
    }
    return new ColumnDefinition(
        name, TypeBuilder.type(column.dataType()), ClauseBuilder.string(column.comment()));
  }

  static ConstraintDefinition constraint(HiveQlParser.TableConstraintContext constraint) {
    Rule rule =
        constraint.FOREIGN() != null
            ? new ConstraintDefinition.ForeignKey(
                Names.table(constraint.tableName()), Names.names(constraint.referenced))
            : keyOrCheck(constraint.kind, constraint.expression());
    return withOptions(
        Names.optionalName(constraint.name),
        Names.names(constraint.columns),
        rule,
        constraint.constraintOption());
  }

  private static Rule rule(HiveQlParser.ColumnConstraintContext constraint) {
    return switch (constraint.kind.getType()) {
      case HiveQlParser.NOT -> new ConstraintDefinition.NotNull();
      case HiveQlParser.DEFAULT ->
          new ConstraintDefinition.Default(
              TermBuilder.operand(constraint.operand()), Lexeme.written(constraint.operand()));
      case HiveQlParser.REFERENCES ->
          new ConstraintDefinition.ForeignKey(
              Names.table(constraint.tableName()), Names.names(constraint.identifiers()));
      default -> keyOrCheck(constraint.kind, constraint.expression());
    };
  }

  private static Rule keyOrCheck(Token kind, HiveQlParser.@Nullable ExpressionContext condition) {
    if (condition != null) {
      return new ConstraintDefinition.Check(TermBuilder.term(condition), Lexeme.written(condition));
    }
    return kind.getType() == HiveQlParser.PRIMARY
        ? new ConstraintDefinition.PrimaryKey()
        : new ConstraintDefinition.Unique();
  }

  private static ConstraintDefinition withOptions(
      @Nullable String name,
      List<String> columns,
      Rule rule,
      List<HiveQlParser.ConstraintOptionContext> options) {
    boolean enabled =
        rule instanceof ConstraintDefinition.NotNull
            || rule instanceof ConstraintDefinition.Default
            || rule instanceof ConstraintDefinition.Check;
    boolean validated = false;
    // The optimiser may rely on a key only when told to, since nothing enforces one.
    boolean rely = enabled;
    for (HiveQlParser.ConstraintOptionContext option : options) {
      int word = option.start.getType();
      switch (word) {
        case HiveQlParser.VALIDATE, HiveQlParser.NOVALIDATE ->
            validated = word == HiveQlParser.VALIDATE;
        case HiveQlParser.RELY, HiveQlParser.NORELY -> rely = word == HiveQlParser.RELY;
        default -> {
          enabled = word == HiveQlParser.ENABLE || word == HiveQlParser.ENFORCED;
          rely &= enabled;
        }
      }
    }
    return new ConstraintDefinition(name, columns, rule, enabled, validated, rely);
  }
}
