package dev.skep.hiveql.parse;

import dev.skep.hiveql.grammar.HiveQlParser;
import dev.skep.hiveql.tree.Term;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds expressions from OR down to signs. From the loosest to the tightest, Hive's operators
/// are: OR; AND; NOT; IS; equality; the other comparisons with LIKE, BETWEEN and IN; bitwise or;
/// `&`; concatenation; `+ -`; `* / % DIV`; `^`; signs.
final class TermBuilder {
  private TermBuilder() {}

  static Term term(HiveQlParser.ExpressionContext expression) {
    return chain("or", expression, Names.each(expression.conjunction(), TermBuilder::conjunction));
  }

  static @Nullable Term optional(HiveQlParser.@Nullable ExpressionContext expression) {
    return expression == null ? null : term(expression);
  }

  static List<Term> terms(HiveQlParser.@Nullable ExpressionsContext list) {
    return list == null ? List.of() : Names.each(list.expression(), TermBuilder::term);
  }

  /// The keys of GROUP BY, PARTITION BY and the like, for which `(a, b)` means `a, b`.
  static List<Term> keys(HiveQlParser.@Nullable ExpressionsContext list) {
    return list != null && list.getChildCount() == 1 ? keys(list.expression(0)) : terms(list);
  }

  static List<Term> keys(HiveQlParser.ExpressionContext expression) {
    ParserRuleContext inner = expression;
    while (inner.getChildCount() == 1 && inner.getChild(0) instanceof ParserRuleContext only) {
      inner = only;
    }
    return inner instanceof HiveQlParser.TupleContext tuple
        ? terms(tuple.expressions())
        : List.of(term(expression));
  }

  static Term.Call call(String function, Token at, Term... arguments) {
    return new Term.Call(Names.function(function, at), List.of(arguments));
  }

  static Term.Call call(String function, Token at, List<Term> arguments) {
    return new Term.Call(Names.function(function, at), List.copyOf(arguments));
  }

  private static Term conjunction(HiveQlParser.ConjunctionContext conjunction) {
    return chain(
        "and", conjunction, Names.each(conjunction.predicate(), PredicateBuilder::predicate));
  }

  private static Term chain(String function, ParserRuleContext rule, List<Term> operands) {
    return operands.size() == 1 ? operands.getFirst() : call(function, rule.start, operands);
  }

  static Term arithmetic(HiveQlParser.ArithmeticContext arithmetic) {
    List<Term> operands = Names.each(arithmetic.operand(), TermBuilder::operand);
    return operands.size() == 1
        ? operands.getFirst()
        : new OperatorChain(operands, arithmetic.operators).tighterThan(0);
  }

  static Term operand(HiveQlParser.OperandContext operand) {
    Term term = PrimaryBuilder.withSuffixes(operand.primary(), operand.suffix());
    for (Token sign : operand.signs.reversed()) {
      String function =
          switch (sign.getType()) {
            case HiveQlParser.DASH -> "negative";
            case HiveQlParser.PLUS -> "positive";
            default -> "~";
          };
      term = call(function, sign, term);
    }
    return term;
  }

  /// Precedence climbing, which recurses once for each level of precedence and not for each
  /// operand.
  private static final class OperatorChain {
    private final List<Term> operands;
    private final List<Token> operators;
    private int next;

    OperatorChain(List<Term> operands, List<Token> operators) {
      this.operands = operands;
      this.operators = operators;
    }

    Term tighterThan(int outer) {
      Term left = operands.get(next);
      while (nextPrecedence() > outer) {
        int precedence = nextPrecedence();
        Token operator = operators.get(next);
        if (operator.getType() == HiveQlParser.CONCATENATION) {
          List<Term> parts = new ArrayList<>(List.of(left));
          while (nextPrecedence() == precedence) {
            next++;
            parts.add(tighterThan(precedence));
          }
          left = call("concat", operator, parts);
        } else {
          next++;
          left = call(Names.name(operator), operator, left, tighterThan(precedence));
        }
      }
      return left;
    }

    private int nextPrecedence() {
      if (next == operators.size()) {
        return 0;
      }
      return switch (operators.get(next).getType()) {
        case HiveQlParser.BAR -> 1;
        case HiveQlParser.AMPERSAND -> 2;
        case HiveQlParser.CONCATENATION -> 3;
        case HiveQlParser.PLUS, HiveQlParser.DASH -> 4;
        case HiveQlParser.CARET -> 6;
        default -> 5;
      };
    }
  }
}
