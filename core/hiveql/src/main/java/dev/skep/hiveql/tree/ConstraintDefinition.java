package dev.skep.hiveql.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A constraint, whether it was written on a column or on the table.
///
/// @param columns empty for a table's CHECK
/// @param enabled ENABLE or ENFORCED; when unstated, true for NOT NULL, DEFAULT and CHECK
public record ConstraintDefinition(
    @Nullable String name,
    List<String> columns,
    Rule rule,
    boolean enabled,
    boolean validated,
    boolean rely) {

  public sealed interface Rule {}

  public record PrimaryKey() implements Rule {}

  public record Unique() implements Rule {}

  public record NotNull() implements Rule {}

  public record ForeignKey(QualifiedName table, List<String> columns) implements Rule {}

  /// @param text the value as it was written
  public record Default(Term value, String text) implements Rule {}

  /// @param text the condition as it was written
  public record Check(Term condition, String text) implements Rule {}
}
