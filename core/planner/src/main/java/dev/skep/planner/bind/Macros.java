package dev.skep.planner.bind;

import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Column;
import dev.skep.engine.expression.Expressions;
import dev.skep.functions.CallSite;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.planner.bind.scalar.Calls;
import java.util.ArrayList;
import java.util.List;

/// Writes out calls of macros.
record Macros(Block block) {
  Expression expand(Identifier name, Catalog.Macro macro, List<Expression> arguments) {
    Calls calls = block.environment().calls();
    CallSite site = calls.site(name.name(), arguments);
    site.requireArity(macro.parameters().size());
    block.environment().statement().countCopies(macro.body(), 1);
    int[] uses = new int[arguments.size()];
    List<Column> mentions = new ArrayList<>();
    Expressions.addColumns(macro.body(), mentions);
    mentions.forEach(parameter -> uses[parameter.id()]++);
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Expression value = calls.cast(arguments.get(i), macro.parameters().get(i).type());
      values.add(block.repeatable(value, uses[i]));
    }
    return substitute(macro.body(), values);
  }

  private Expression substitute(Expression part, List<Expression> values) {
    if (part instanceof Column parameter) {
      return values.get(parameter.id());
    }
    Expression filled = Expressions.mapChildren(part, child -> substitute(child, values));
    boolean isConstant =
        Expressions.children(filled).stream().allMatch(Expression.Literal.class::isInstance)
            && Expressions.isDeterministic(filled);
    return isConstant ? block.environment().calls().fold(filled) : filled;
  }
}
