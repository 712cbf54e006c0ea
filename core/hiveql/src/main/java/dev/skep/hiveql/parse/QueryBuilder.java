package dev.skep.hiveql.parse;

import dev.skep.hiveql.grammar.HiveQlParser;
import dev.skep.hiveql.grammar.HiveQlParser.SetOperatorContext;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Query;
import dev.skep.hiveql.tree.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Builds queries out of their SELECTs.
final class QueryBuilder {
  private QueryBuilder() {}

  static Query query(HiveQlParser.QueryContext query) {
    return with(commonTables(query.withClause()), body(query.queryBody()));
  }

  static List<Query.CommonTable> commonTables(HiveQlParser.@Nullable WithClauseContext clause) {
    if (clause == null) {
      return List.of();
    }
    return Names.each(
        clause.commonTable(),
        table ->
            new Query.CommonTable(
                Names.identifier(table.identifier()),
                Names.identifiers(table.identifiers()),
                query(table.subquery().query())));
  }

  static Query with(List<Query.CommonTable> tables, Query body) {
    return tables.isEmpty() ? body : new Query.With(tables, body);
  }

  /// As in Hive, INTERSECT binds no tighter than UNION and EXCEPT.
  static Query body(HiveQlParser.QueryBodyContext body) {
    List<Query> operands = Names.each(body.queryOperand(), QueryBuilder::operand);
    List<SetOperatorContext> operators = body.setOperator();
    Query left = operands.getFirst();
    int next = 0;
    while (next < operators.size()) {
      SetOperatorContext operator = operators.get(next);
      List<Query> run = new ArrayList<>(List.of(left));
      while (next < operators.size() && isSameOperator(operator, operators.get(next))) {
        run.add(operands.get(++next));
      }
      left =
          new Query.SetOperation(
              kind(operator),
              operator.ALL() != null,
              List.copyOf(run),
              Lexeme.position(operator.start));
    }
    return ordered(left, body.ordering());
  }

  static boolean isSameOperator(SetOperatorContext one, SetOperatorContext other) {
    return kind(one) == kind(other) && (one.ALL() == null) == (other.ALL() == null);
  }

  static Query ordered(Query input, HiveQlParser.OrderingContext ordering) {
    if (ordering.getChildCount() == 0) {
      return input;
    }
    boolean distributes = ordering.distribute != null || ordering.sortKeys() != null;
    if (ordering.ORDER() != null && (distributes || ordering.cluster != null)) {
      throw Lexeme.error(
          ordering.start, "ORDER BY cannot be combined with CLUSTER BY, DISTRIBUTE BY or SORT BY");
    }
    Query.Limit limit = limit(ordering.limit());
    if (ordering.cluster == null) {
      return new Query.Ordered(
          input,
          WindowBuilder.sortItems(ordering.sortItems()),
          TermBuilder.keys(ordering.distribute),
          WindowBuilder.sortKeys(ordering.sortKeys()),
          limit);
    }
    if (distributes) {
      throw Lexeme.error(
          ordering.start, "CLUSTER BY cannot be combined with DISTRIBUTE BY or SORT BY");
    }
    List<Term> keys = TermBuilder.keys(ordering.cluster);
    return new Query.Ordered(input, List.of(), keys, WindowBuilder.ascending(keys), limit);
  }

  static Query.@Nullable Limit limit(HiveQlParser.@Nullable LimitContext limit) {
    if (limit == null) {
      return null;
    }
    // Half the range each, so that their sum cannot overflow.
    long most = Long.MAX_VALUE / 2;
    return new Query.Limit(
        limit.offset == null ? 0 : NumberLiterals.count(limit.offset, most),
        NumberLiterals.count(limit.count, most));
  }

  private static Query.SetOperator kind(SetOperatorContext operator) {
    return switch (operator.operator.getType()) {
      case HiveQlParser.UNION -> Query.SetOperator.UNION;
      case HiveQlParser.INTERSECT -> Query.SetOperator.INTERSECT;
      default -> Query.SetOperator.EXCEPT;
    };
  }

  private static Query operand(HiveQlParser.QueryOperandContext operand) {
    if (operand.subquery() != null) {
      return query(operand.subquery().query());
    }
    if (operand.VALUES() != null) {
      return values(operand);
    }
    if (operand.select() == null) {
      throw Lexeme.error(operand.insertBranch(0).start, "INSERT cannot be part of a query");
    }
    return SelectBuilder.select(
        operand.select(),
        operand.relation() == null ? null : RelationBuilder.relation(operand.relation()));
  }

  private static Query values(HiveQlParser.QueryOperandContext operand) {
    List<HiveQlParser.ValuesRowContext> rows = operand.valuesRow();
    List<HiveQlParser.ValuesItemContext> first = rows.getFirst().valuesItem();
    List<Identifier> names = new ArrayList<>();
    if (first.stream().anyMatch(item -> item.alias() != null)) {
      for (HiveQlParser.ValuesItemContext item : first) {
        names.add(
            item.alias() == null
                ? Identifier.of("col" + (names.size() + 1))
                : Names.identifier(item.alias()));
      }
    }
    return new Query.Values(
        Names.each(
            rows, row -> Names.each(row.valuesItem(), item -> TermBuilder.term(item.expression()))),
        List.copyOf(names),
        Lexeme.position(operand.start));
  }
}
