package dev.skep.hiveql.parse;

import static dev.skep.hiveql.parse.TermBuilder.call;
import static dev.skep.hiveql.parse.TermBuilder.term;

import dev.skep.columns.type.Primitive;
import dev.skep.hiveql.grammar.HiveQlParser;
import dev.skep.hiveql.grammar.HiveQlParserBaseVisitor;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Term;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/// Builds the expressions that hold no operator outside parentheses.
final class PrimaryBuilder extends HiveQlParserBaseVisitor<Term> {
  private static final PrimaryBuilder INSTANCE = new PrimaryBuilder();

  private PrimaryBuilder() {}

  static Term withSuffixes(
      HiveQlParser.PrimaryContext primary, List<HiveQlParser.SuffixContext> suffixes) {
    Term term = primary.accept(INSTANCE);
    for (HiveQlParser.SuffixContext suffix : suffixes) {
      term = apply(suffix, term);
    }
    return term;
  }

  private static Term apply(HiveQlParser.SuffixContext suffix, Term value) {
    if (suffix.expression() != null) {
      return call("index", suffix.start, value, term(suffix.expression()));
    }
    List<Identifier> path = value instanceof Term.Name(List<Identifier> parts) ? parts : List.of();
    if (suffix.STAR() != null) {
      if (path.isEmpty()) {
        throw Lexeme.error(suffix.stop, "'.*' must follow the name of a table");
      }
      return new Term.Star(path, path.getFirst().position());
    }
    Identifier name = Names.identifier(suffix.IDENTIFIER().getSymbol());
    if (suffix.call() != null) {
      if (path.size() != 1) {
        throw Lexeme.error(suffix.start, "a function's name has at most two parts");
      }
      return CallBuilder.call(CallBuilder.qualified(path.getFirst(), name), suffix.call());
    }
    if (path.isEmpty()) {
      return new Term.Member(value, name);
    }
    Depth.checkNesting(path.size());
    List<Identifier> longer = new ArrayList<>(path);
    longer.add(name);
    return new Term.Name(List.copyOf(longer));
  }

  @Override
  public Term visitIntervalLiteral(HiveQlParser.IntervalLiteralContext interval) {
    Token amount = interval.amount;
    return new Term.Interval(
        amount.getType() == HiveQlParser.NUMBER
            ? NumberLiterals.literal(amount)
            : new Term.Literal(Primitive.STRING, StringLiterals.value(amount)),
        Literals.unit(interval.intervalUnit()),
        Lexeme.position(interval.start));
  }

  @Override
  public Term visitIntervalOfTerm(HiveQlParser.IntervalOfTermContext interval) {
    return new Term.Interval(
        interval.expression() != null
            ? term(interval.expression())
            : call(
                "negative", interval.start, NumberLiterals.literal(interval.NUMBER().getSymbol())),
        Literals.unit(interval.intervalUnit()),
        Lexeme.position(interval.start));
  }

  @Override
  public Term visitConstant(HiveQlParser.ConstantContext constant) {
    return Literals.term(constant.literal());
  }

  @Override
  public Term visitNameOrCall(HiveQlParser.NameOrCallContext primary) {
    Identifier name = Names.identifier(primary.start);
    if (primary.call() != null) {
      return CallBuilder.call(name, primary.call());
    }
    return switch (primary.start.getType()) {
      case HiveQlParser.CURRENT_DATE, HiveQlParser.CURRENT_TIMESTAMP ->
          new Term.Call(name, List.of());
      default -> new Term.Name(List.of(name));
    };
  }

  @Override
  public Term visitParenthesised(HiveQlParser.ParenthesisedContext parenthesised) {
    List<Term> members = TermBuilder.terms(parenthesised.tuple().expressions());
    return members.size() == 1 ? members.getFirst() : call("struct", parenthesised.start, members);
  }

  @Override
  public Term visitScalarSubquery(HiveQlParser.ScalarSubqueryContext scalar) {
    return new Term.ScalarSubquery(
        QueryBuilder.query(scalar.subquery().query()), Lexeme.position(scalar.start));
  }

  @Override
  public Term visitExists(HiveQlParser.ExistsContext exists) {
    return new Term.Exists(
        QueryBuilder.query(exists.subquery().query()), Lexeme.position(exists.start));
  }

  @Override
  public Term visitCast(HiveQlParser.CastContext cast) {
    return new Term.Cast(
        term(cast.expression()),
        TypeBuilder.type(cast.dataType()),
        cast.STRING() == null ? null : StringLiterals.value(cast.STRING()),
        Lexeme.position(cast.start));
  }

  @Override
  public Term visitCaseTerm(HiveQlParser.CaseTermContext choice) {
    return new Term.Case(
        TermBuilder.optional(choice.subject),
        Names.each(choice.arm(), arm -> new Term.Arm(term(arm.condition), term(arm.result))),
        TermBuilder.optional(choice.otherwise),
        Lexeme.position(choice.start));
  }

  @Override
  public Term visitStar(HiveQlParser.StarContext star) {
    return new Term.Star(List.of(), Lexeme.position(star.start));
  }

  @Override
  public Term visitParameter(HiveQlParser.ParameterContext parameter) {
    return new Term.Parameter(
        Integer.parseInt(parameter.start.getText()), Lexeme.position(parameter.start));
  }
}
