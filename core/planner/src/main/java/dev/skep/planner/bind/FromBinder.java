package dev.skep.planner.bind;

import dev.skep.hiveql.tree.Relation;
import dev.skep.planner.logical.BoundQuery;
import java.util.List;

/// Binds a FROM clause.
record FromBinder(Environment environment) {
  FromPart bind(Relation relation) {
    return switch (relation) {
      case Relation.Table table -> new TableBinder(environment).bind(table);
      case Relation.Derived derived -> derived(derived);
      case Relation.Join join ->
          new JoinBinder(environment, join, bind(join.left()), bind(join.right())).bind();
      case Relation.LateralView view -> lateralView(view, bind(view.input()));
    };
  }

  private FromPart derived(Relation.Derived derived) {
    BoundQuery query =
        ResultNames.rename(
            environment.fixed(derived.query(), QueryBinder.bind(derived.query(), environment)),
            derived.columns());
    String alias = derived.alias() == null ? null : derived.alias().name();
    return FromPart.of(null, alias, query);
  }

  private FromPart lateralView(Relation.LateralView view, FromPart input) {
    Block block = new Block(environment, input.scope());
    TableCall call = TableCall.bind(block.in(Clause.LATERAL_VIEW), view.call(), view.columns());
    PlanBuilder builder = block.builder(input.plan());
    call.addTo(builder, view.outer());
    String alias = view.alias().name();
    Scope generated = Scope.of(null, alias, call.values(alias), List.of());
    return new FromPart(builder.plan(), input.scope().plus(generated));
  }
}
