package dev.skep.session.transfer;

import static java.util.Objects.requireNonNull;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expressions;
import dev.skep.engine.plan.PhysicalPlan;
import dev.skep.engine.plan.ScanSource;
import dev.skep.engine.plan.SortKey;
import dev.skep.hiveql.HiveQl;
import dev.skep.hiveql.tree.Term;
import dev.skep.metastore.Bucketing;
import dev.skep.metastore.Column;
import dev.skep.metastore.Constraint;
import dev.skep.metastore.Table;
import dev.skep.planner.bind.Binder;
import dev.skep.session.catalog.Guards;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Makes a query's rows ready for a table: adds defaults, checks constraints and finds buckets.
///
/// These steps go on top of the finished plan, where no rewrite can move a check to rows that are
/// never written.
record TableRows(Binder binder, TableDestination destination) {
  /// @param given the names of the plan's columns
  Write write(PhysicalPlan rows, List<String> given) {
    return new Write(bucketed(checked(completed(rows, given))), destination);
  }

  /// @param files whose columns are those that the destination takes
  Write write(ScanSource files) {
    List<Column> columns = destination.rowColumns();
    return write(PhysicalPlan.Scan.of(files, Column.fields(columns)), Column.names(columns));
  }

  static @Nullable Term defaultOf(Table table, String column) {
    return table.constraints().stream()
        .filter(constraint -> constraint.kind() == Constraint.Kind.DEFAULT && constraint.enabled())
        .filter(constraint -> constraint.columns().contains(column))
        .findFirst()
        .map(constraint -> HiveQl.parseTerm(requireNonNull(constraint.expression())))
        .orElse(null);
  }

  private PhysicalPlan completed(PhysicalPlan rows, List<String> given) {
    if (given.equals(Column.names(destination.rowColumns()))
        && rows.types().equals(Field.types(Column.fields(destination.rowColumns())))) {
      return rows;
    }
    List<Expression> values = new ArrayList<>();
    for (Column column : destination.rowColumns()) {
      Term fallback = defaultOf(destination.table(), column.name());
      if (given.contains(column.name())) {
        int position = given.indexOf(column.name());
        values.add(
            binder.cast(
                new Expression.Column(position, rows.types().get(position)), column.type()));
      } else if (fallback != null) {
        values.add(binder.cast(binder.bindExpression(fallback, List.of()), column.type()));
      } else {
        values.add(new Expression.Literal(column.type(), null));
      }
    }
    return new PhysicalPlan.Project(rows, values);
  }

  private PhysicalPlan checked(PhysicalPlan rows) {
    List<Expression> checks = new ArrayList<>();
    for (Constraint constraint : destination.table().constraints()) {
      if (!constraint.enabled()) {
        continue;
      }
      if (constraint.kind() == Constraint.Kind.NOT_NULL) {
        String name = constraint.columns().getFirst();
        Expression present = binder.call("isnotnull", List.of(column(name)));
        checks.add(enforce(present, constraint, name + " IS NOT NULL"));
      } else if (constraint.kind() == Constraint.Kind.CHECK) {
        String text = requireNonNull(constraint.expression());
        List<Field> columns = Column.fields(destination.storage().columns());
        Expression condition = binder.bindExpression(HiveQl.parseTerm(text), columns);
        checks.add(enforce(binder.call("isnotfalse", List.of(condition)), constraint, text));
      }
    }
    return checks.isEmpty() ? rows : new PhysicalPlan.Filter(rows, Expressions.and(checks));
  }

  private Expression enforce(Expression condition, Constraint constraint, String text) {
    String message =
        "A row breaks the constraint %s of %s (%s), so nothing was written"
            .formatted(constraint.name(), destination.table().name(), text);
    return binder.call(
        "enforce_constraint",
        List.of(condition, new Expression.Literal(Primitive.STRING, message)));
  }

  private PhysicalPlan bucketed(PhysicalPlan rows) {
    Bucketing buckets = destination.storage().bucketing();
    if (!buckets.hasBuckets()) {
      return rows;
    }
    List<SortKey> order =
        buckets.sortedBy().stream()
            .map(key -> new SortKey(column(key.name()), !key.ascending(), key.ascending()))
            .toList();
    List<Expression> values = new ArrayList<>();
    for (DataType type : rows.types()) {
      values.add(new Expression.Column(values.size(), type));
    }
    List<Expression> keys = buckets.columns().stream().<Expression>map(this::column).toList();
    values.add(binder.bucketNumber(keys, buckets.count(), destination.table().bucketingVersion()));
    return new PhysicalPlan.Project(
        order.isEmpty() ? rows : new PhysicalPlan.Sort(rows, order, Long.MAX_VALUE), values);
  }

  private Expression.Column column(String name) {
    List<Column> columns = destination.storage().columns();
    int position = Guards.position(columns, name, destination.table().name());
    return new Expression.Column(position, columns.get(position).type());
  }
}
