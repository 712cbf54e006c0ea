package dev.skep.hiveql.parse;

import static dev.skep.hiveql.parse.TermBuilder.arithmetic;
import static dev.skep.hiveql.parse.TermBuilder.call;

import dev.skep.hiveql.grammar.HiveQlParser;
import dev.skep.hiveql.grammar.HiveQlParserBaseVisitor;
import dev.skep.hiveql.tree.Term;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/// Applies comparisons and other tests to the value on their left.
final class PredicateBuilder extends HiveQlParserBaseVisitor<Term> {
  private final List<HiveQlParser.TestContext> tests;
  private int next;
  private Term left;

  private PredicateBuilder(Term first, List<HiveQlParser.TestContext> tests) {
    this.left = first;
    this.tests = tests;
  }

  static Term predicate(HiveQlParser.PredicateContext predicate) {
    Term term = arithmetic(predicate.arithmetic());
    if (predicate.getChildCount() == 1) {
      return term;
    }
    PredicateBuilder builder = new PredicateBuilder(term, predicate.test());
    while (builder.next < builder.tests.size()) {
      builder.applyNext();
    }
    term = builder.left;
    for (TerminalNode not : predicate.NOT().reversed()) {
      term = negated(not, term);
    }
    return term;
  }

  private void applyNext() {
    left = tests.get(next++).accept(this);
  }

  /// The right side of an equality takes the tighter tests that follow it: `a = b < c`.
  private Term equalityOperand(HiveQlParser.ArithmeticContext operand) {
    left = arithmetic(operand);
    while (next < tests.size() && isTighterThanEquality(tests.get(next))) {
      applyNext();
    }
    return left;
  }

  private static boolean isTighterThanEquality(HiveQlParser.TestContext test) {
    return test.start.getType() != HiveQlParser.IS && !isEquality(test.start);
  }

  private static boolean isEquality(Token operator) {
    return switch (operator.getType()) {
      case HiveQlParser.EQUAL, HiveQlParser.NOT_EQUAL, HiveQlParser.NULL_SAFE_EQUAL -> true;
      default -> false;
    };
  }

  static String operatorName(Token operator) {
    return switch (operator.getType()) {
      case HiveQlParser.EQUAL -> "=";
      case HiveQlParser.NOT_EQUAL -> "<>";
      case HiveQlParser.REGEXP -> "rlike";
      default -> Names.name(operator);
    };
  }

  @Override
  public Term visitCompareTest(HiveQlParser.CompareTestContext test) {
    Term value = left;
    Term other =
        isEquality(test.start) ? equalityOperand(test.arithmetic()) : arithmetic(test.arithmetic());
    return call(operatorName(test.start), test.start, value, other);
  }

  @Override
  public Term visitDistinctTest(HiveQlParser.DistinctTestContext test) {
    Term value = left;
    Term same = call("<=>", test.start, value, equalityOperand(test.arithmetic()));
    return test.NOT() == null ? call("not", test.start, same) : same;
  }

  @Override
  public Term visitQuantifiedTest(HiveQlParser.QuantifiedTestContext test) {
    if (test.start.getType() == HiveQlParser.NULL_SAFE_EQUAL) {
      throw Lexeme.error(test.quantifier, "<=> cannot take ALL, ANY or SOME");
    }
    return new Term.Quantified(
        left,
        Names.function(operatorName(test.start), test.start),
        test.quantifier.getType() == HiveQlParser.ALL,
        QueryBuilder.query(test.subquery().query()));
  }

  @Override
  public Term visitLikeManyTest(HiveQlParser.LikeManyTestContext test) {
    String function = "like" + Names.name(test.quantifier);
    return negated(test.NOT(), call(function, test.start, leftAnd(test.tuple())));
  }

  @Override
  public Term visitLikeTest(HiveQlParser.LikeTestContext test) {
    Term pattern = arithmetic(test.arithmetic());
    return negated(test.NOT(), call(operatorName(test.operator), test.operator, left, pattern));
  }

  @Override
  public Term visitBetweenTest(HiveQlParser.BetweenTestContext test) {
    return negated(
        test.NOT(), call("between", test.start, left, arithmetic(test.low), arithmetic(test.high)));
  }

  @Override
  public Term visitInTest(HiveQlParser.InTestContext test) {
    Term member =
        test.subquery() == null
            ? call("in", test.start, leftAnd(test.tuple()))
            : new Term.InSubquery(
                left, QueryBuilder.query(test.subquery().query()), Lexeme.position(test.start));
    return negated(test.NOT(), member);
  }

  @Override
  public Term visitIsTest(HiveQlParser.IsTestContext test) {
    String truth = test.truth.getType() == HiveQlParser.UNKNOWN ? "null" : Names.name(test.truth);
    return call((test.NOT() == null ? "is" : "isnot") + truth, test.start, left);
  }

  private List<Term> leftAnd(HiveQlParser.TupleContext tuple) {
    List<Term> arguments = new ArrayList<>(List.of(left));
    arguments.addAll(TermBuilder.terms(tuple.expressions()));
    return arguments;
  }

  private static Term negated(@Nullable TerminalNode not, Term term) {
    return not == null ? term : call("not", not.getSymbol(), term);
  }
}
