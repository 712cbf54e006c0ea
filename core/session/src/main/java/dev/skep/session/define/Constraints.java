package dev.skep.session.define;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.hiveql.HiveQl;
import dev.skep.hiveql.tree.ConstraintDefinition;
import dev.skep.hiveql.tree.Term;
import dev.skep.metastore.CatalogReader;
import dev.skep.metastore.Column;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Constraint.Kind;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.session.catalog.Guards;
import dev.skep.session.command.StatementContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Checks declared constraints and adds them to a table.
///
/// @param catalog where the parents of foreign keys are looked up
record Constraints(CatalogReader catalog, StatementContext context) {
  private static final int MAX_LENGTH = 255;

  Table add(Table table, List<ConstraintDefinition> definitions) {
    Table result = table;
    // Keys come first, since a foreign key may refer to one of its own table.
    List<ConstraintDefinition> ordered =
        definitions.stream()
            .sorted(Comparator.comparing(d -> d.rule() instanceof ConstraintDefinition.ForeignKey))
            .toList();
    for (ConstraintDefinition definition : ordered) {
      Constraint constraint = constraint(result, definition);
      requireAllowed(result, constraint);
      result =
          result.withConstraints(
              Stream.concat(result.constraints().stream(), Stream.of(constraint)).toList());
    }
    return result;
  }

  /// Whether a constraint says something of the rows that only Skep's own writes could keep true.
  static boolean restrictsWrites(Constraint constraint) {
    return switch (constraint.kind()) {
      case DEFAULT, CHECK -> true;
      case NOT_NULL -> constraint.enabled();
      case PRIMARY_KEY, FOREIGN_KEY, UNIQUE -> false;
    };
  }

  /// Binds the table's checks again, after its columns have changed.
  void verifyChecks(Table table) {
    for (Constraint constraint : table.constraints()) {
      String text = constraint.expression();
      if (constraint.kind() == Kind.CHECK && text != null) {
        requireCondition(table, HiveQl.parseTerm(text), text);
      }
    }
  }

  private Constraint constraint(Table table, ConstraintDefinition definition) {
    definition.columns().forEach(name -> Guards.position(table.columns(), name, table.name()));
    String text = null;
    Constraint.Reference parent = null;
    Kind kind =
        switch (definition.rule()) {
          case ConstraintDefinition.PrimaryKey _ -> Kind.PRIMARY_KEY;
          case ConstraintDefinition.Unique _ -> Kind.UNIQUE;
          case ConstraintDefinition.NotNull _ -> Kind.NOT_NULL;
          case ConstraintDefinition.ForeignKey key -> {
            parent = parent(table, definition.columns(), key);
            yield Kind.FOREIGN_KEY;
          }
          case ConstraintDefinition.Default value -> {
            requireDefault(table, definition.columns().getFirst(), value);
            text = HiveQl.withBackquotes(value.text(), context.settings().doubleQuotes());
            yield Kind.DEFAULT;
          }
          case ConstraintDefinition.Check check -> {
            requireCondition(table, check.condition(), check.text());
            text = HiveQl.withBackquotes(check.text(), context.settings().doubleQuotes());
            yield Kind.CHECK;
          }
        };
    String name = definition.name();
    return new Constraint(
        name == null ? freshName(table, kind) : name,
        kind,
        definition.columns(),
        text,
        parent,
        definition.enabled(),
        definition.validated(),
        definition.rely());
  }

  private static String freshName(Table table, Kind kind) {
    List<String> taken = table.constraints().stream().map(Constraint::name).toList();
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> kind.name().toLowerCase(Locale.ROOT) + "_" + number)
        .filter(name -> !taken.contains(name))
        .findFirst()
        .orElseThrow();
  }

  private static void requireAllowed(Table table, Constraint added) {
    String kind = added.kind().name().replace('_', ' ');
    boolean isKey = Set.of(Kind.PRIMARY_KEY, Kind.FOREIGN_KEY, Kind.UNIQUE).contains(added.kind());
    if (added.validated()) {
      throw Guards.invalid("No rows are tested when a constraint is added; use NOVALIDATE");
    }
    if (isKey && added.enabled()) {
      throw Guards.invalid("Nothing enforces a %s constraint; declare it with DISABLE", kind);
    }
    if (added.name().length() > MAX_LENGTH
        || Objects.toString(added.expression(), "").length() > MAX_LENGTH) {
      throw Guards.invalid("A constraint's name and text take at most %d characters", MAX_LENGTH);
    }
    if (!isKey && !Collections.disjoint(added.columns(), Column.names(table.partitionColumns()))) {
      throw Guards.invalid("A partition column cannot have a %s constraint", kind);
    }
    requireOwnedIfRestricted(table, added);
    for (Constraint known : table.constraints()) {
      if (known.name().equals(added.name())) {
        throw Guards.invalid("%s has a constraint named %s already", table.name(), known.name());
      }
      if (known.kind() == added.kind()
          && (added.kind() == Kind.PRIMARY_KEY
              || (added.kind() == Kind.DEFAULT && known.columns().equals(added.columns())))) {
        throw Guards.invalid("%s has the %s %s already", table.name(), kind, known.name());
      }
    }
  }

  static void requireOwnedIfRestricted(Table table, Constraint constraint) {
    if (restrictsWrites(constraint) && !table.ownsFiles()) {
      throw Guards.invalid(
          "The external table %s cannot have a %s constraint, since others write its files",
          table.name(), constraint.kind().name().replace('_', ' '));
    }
  }

  private Constraint.Reference parent(
      Table table, List<String> columns, ConstraintDefinition.ForeignKey key) {
    TableName name =
        new TableName(key.table().databaseOr(table.name().database()), key.table().name());
    Table parent = name.equals(table.name()) ? table : catalog.table(name);
    boolean isKey =
        parent.constraints().stream()
            .filter(known -> known.kind() == Kind.PRIMARY_KEY || known.kind() == Kind.UNIQUE)
            .anyMatch(known -> Set.copyOf(known.columns()).equals(Set.copyOf(key.columns())));
    if (!isKey || (name.equals(table.name()) && columns.equals(key.columns()))) {
      throw Guards.invalid(
          "A foreign key must refer to another primary or unique key, and (%s) of %s is none",
          String.join(", ", key.columns()), name);
    }
    if (!types(table, columns).equals(types(parent, key.columns()))) {
      throw Guards.invalid("The foreign key's columns differ in type from those of %s", name);
    }
    return new Constraint.Reference(name, key.columns());
  }

  private static List<DataType> types(Table table, List<String> names) {
    List<Column> columns = table.columns();
    return names.stream()
        .map(name -> columns.get(Guards.position(columns, name, table.name())).type())
        .toList();
  }

  private void requireDefault(Table table, String column, ConstraintDefinition.Default value) {
    DataType type = types(table, List.of(column)).getFirst();
    Expression bound = context.binder().bindExpression(value.value(), List.of());
    DataType given = bound.type();
    boolean fits =
        given.equals(type)
            || given == Primitive.VOID
            || (given.isText() && type.isText())
            || (given.isNumeric() && type.isNumeric());
    if (!fits || type.isNested()) {
      throw Guards.invalid(
          "The default %s is of type %s, which does not suit the %s column %s",
          value.text(), given, type, column);
    }
  }

  private void requireCondition(Table table, Term condition, String text) {
    Expression bound =
        context.binder().bindExpression(condition, Column.fields(table.storage().columns()));
    if (bound.type() != Primitive.BOOLEAN) {
      throw Guards.invalid("CHECK needs a condition, but %s is of type %s", text, bound.type());
    }
  }
}
