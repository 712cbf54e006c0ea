package dev.skep.planner.bind;

import dev.skep.columns.type.DataType;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.hiveql.tree.Query;
import dev.skep.planner.bind.scalar.Calls;
import dev.skep.planner.bind.scalar.QuerySettings;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.planner.logical.LogicalPlan;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What a query can see from where it stands, besides its own FROM clause.
///
/// @param database where unqualified table names are looked up
/// @param outer the clause of an enclosing query that this one is a subquery in
record Environment(
    StatementState statement,
    String database,
    @Nullable CommonTables commonTables,
    @Nullable Correlation outer) {
  static Environment root(StatementState statement) {
    return new Environment(
        statement, statement.calls().settings().context().database(), null, null);
  }

  Environment with(List<Query.CommonTable> tables) {
    return new Environment(statement, database, new CommonTables(tables, this), outer);
  }

  Environment inSubquery(Correlation correlation) {
    return new Environment(statement, database, commonTables, correlation);
  }

  Environment inView(String viewDatabase) {
    return new Environment(statement, viewDatabase, null, null);
  }

  Calls calls() {
    return statement.calls();
  }

  QuerySettings settings() {
    return statement.calls().settings();
  }

  Column allocate(String name, DataType type) {
    statement.countNode();
    return statement.allocator().allocate(name, type);
  }

  BoundQuery result(LogicalPlan plan, List<BoundQuery.ResultColumn> columns) {
    return new BoundQuery(plan, columns, statement.allocator());
  }

  BoundQuery result(LogicalPlan plan, List<String> names, List<Column> columns) {
    return result(
        plan,
        IntStream.range(0, names.size())
            .mapToObj(i -> new BoundQuery.ResultColumn(names.get(i), null, columns.get(i)))
            .toList());
  }
}
