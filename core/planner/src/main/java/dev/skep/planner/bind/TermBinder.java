package dev.skep.planner.bind;

import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.Literal;
import dev.skep.engine.expression.Expression.When;
import dev.skep.hiveql.tree.Position;
import dev.skep.hiveql.tree.Term;
import dev.skep.hiveql.tree.Window;
import dev.skep.planner.bind.scalar.Calls;
import dev.skep.planner.bind.scalar.Conditionals;
import dev.skep.planner.bind.scalar.Errors;
import dev.skep.planner.bind.scalar.Members;
import dev.skep.planner.bind.scalar.TimeLiterals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Binds the expressions of one clause.
///
/// @param window inside the arguments of a call with OVER, its window, which `lead` and `lag` share
record TermBinder(Block block, Clause clause, @Nullable Window window) {
  Expression bind(Term term) {
    block.environment().statement().countNode();
    // A key that HAVING repeats is that key, even if an alias hides the columns in it.
    Expression key = clause == Clause.HAVING ? block.key(term) : null;
    if (key != null) {
      return key;
    }
    return switch (term) {
      case Term.Literal literal -> new Literal(literal.type(), literal.value());
      case Term.TypedLiteral literal -> TimeLiterals.bind(calls(), literal);
      case Term.Interval interval -> interval(interval);
      case Term.Parameter parameter -> block.environment().statement().parameter(parameter);
      case Term.Name name -> names().resolve(name);
      case Term.Member member -> Members.named(calls(), bind(member.value()), member.field());
      case Term.Star star ->
          throw Errors.invalid(
              star.position(), "* may stand only in a select list or as a function's argument");
      case Term.Call call -> new CallBinder(this).bind(call);
      case Term.Over over -> new WindowBinder(this).bind(over);
      case Term.Cast cast -> cast(cast);
      case Term.Case choice -> choice(choice);
      case Term.ScalarSubquery subquery -> new SubqueryBinder(this).scalar(subquery);
      case Term.Exists exists -> new SubqueryBinder(this).exists(exists);
      case Term.InSubquery in -> new SubqueryBinder(this).in(in);
      case Term.Quantified quantified -> new SubqueryBinder(this).quantified(quantified);
    };
  }

  Expression condition(Term term, Position position) {
    Expression value = bind(term);
    return Errors.locate(position, () -> calls().condition(value));
  }

  /// A call's arguments, with each `*` written out. `count(*)` has none.
  List<Expression> arguments(Term.Call call) {
    List<Expression> arguments = new ArrayList<>(call.arguments().size());
    for (Term argument : call.arguments()) {
      if (!(argument instanceof Term.Star star)) {
        arguments.add(bind(argument));
      } else if (!isCountOfRows(call, star)) {
        names().star(star).forEach(column -> arguments.add(column.value()));
      }
    }
    return arguments;
  }

  NameResolver names() {
    return new NameResolver(block, clause);
  }

  Calls calls() {
    return block.environment().calls();
  }

  private static boolean isCountOfRows(Term.Call call, Term.Star star) {
    return call.function().name().equals("count")
        && !call.distinct()
        && call.arguments().size() == 1
        && star.qualifier().isEmpty();
  }

  private Expression interval(Term.Interval interval) {
    Expression amount = bind(interval.amount());
    return Errors.locate(
        interval.position(), () -> TimeLiterals.interval(calls(), amount, interval.unit()));
  }

  private Expression cast(Term.Cast cast) {
    Expression value = bind(cast.value());
    String format = cast.format();
    return Errors.locate(
        cast.position(),
        () ->
            format == null
                ? calls().cast(value, cast.type())
                : calls()
                    .call(
                        "$cast_format",
                        value,
                        new Literal(Primitive.STRING, format),
                        Calls.nullOf(cast.type())));
  }

  private Expression choice(Term.Case choice) {
    Expression operand = choice.operand() == null ? null : bind(choice.operand());
    List<When> arms = new ArrayList<>();
    choice.arms().forEach(arm -> arms.add(new When(bind(arm.when()), bind(arm.then()))));
    Expression otherwise =
        choice.otherwise() == null ? Calls.nullOf(Primitive.VOID) : bind(choice.otherwise());
    Conditionals conditionals = new Conditionals(calls(), block);
    return Errors.locate(
        choice.position(),
        () ->
            operand == null
                ? conditionals.searched(arms, otherwise)
                : conditionals.simple(operand, arms, otherwise));
  }
}
