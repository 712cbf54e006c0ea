package dev.skep.hiveql.parse;

import dev.skep.hiveql.StatementLimits;
import dev.skep.hiveql.grammar.HiveQlParser;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;

/// Holds statements to the limits on depth, before anything recurses past them.
final class Depth {
  private Depth() {}

  /// A parser that counts how deep it has recursed.
  static final class BoundedParser extends HiveQlParser {
    /// The statement's own query and expressions are inside nothing.
    private int nesting = -1;

    BoundedParser(TokenStream tokens) {
      super(tokens);
    }

    @Override
    public void enterRule(ParserRuleContext rule, int state, int ruleIndex) {
      super.enterRule(rule, state, ruleIndex);
      if (nests(ruleIndex)) {
        checkNesting(++nesting);
      }
    }

    @Override
    public void exitRule() {
      if (nests(getContext().getRuleIndex())) {
        nesting--;
      }
      super.exitRule();
    }

    /// Every other cycle of the grammar passes a parenthesis, and [Parentheses] counts those.
    private static boolean nests(int ruleIndex) {
      return ruleIndex == RULE_expression || ruleIndex == RULE_dataType;
    }
  }

  static void checkNesting(int levels) {
    if (levels > StatementLimits.MAX_NESTING) {
      throw StatementLimits.exceeded(
          "nests more than %,d levels deep",
          StatementLimits.MAX_NESTING, "move inner parts into a WITH clause");
    }
  }

  static void checkChains(ParserRuleContext root) {
    if (longestChain(root) > StatementLimits.MAX_CHAIN) {
      throw StatementLimits.exceeded(
          "chains more than %,d operators or joins",
          StatementLimits.MAX_CHAIN, "compute parts of it in subqueries");
    }
  }

  private static int longestChain(ParserRuleContext rule) {
    int longest = 0;
    for (int i = 0; i < rule.getChildCount(); i++) {
      if (rule.getChild(i) instanceof ParserRuleContext child) {
        longest = Math.max(longest, longestChain(child));
      }
    }
    return longest + links(rule);
  }

  /// How many levels the syntax tree gains from the rule's own children.
  private static int links(ParserRuleContext rule) {
    return switch (rule.getRuleIndex()) {
      case HiveQlParser.RULE_arithmetic -> rule.getChildCount() / 2;
      case HiveQlParser.RULE_predicate,
          HiveQlParser.RULE_operand,
          HiveQlParser.RULE_relation,
          HiveQlParser.RULE_lateralRelation ->
          rule.getChildCount() - 1;
      case HiveQlParser.RULE_select -> ((HiveQlParser.SelectContext) rule).lateralView().size();
      case HiveQlParser.RULE_queryBody -> operatorChanges((HiveQlParser.QueryBodyContext) rule);
      default -> 0;
    };
  }

  private static int operatorChanges(HiveQlParser.QueryBodyContext body) {
    List<HiveQlParser.SetOperatorContext> operators = body.setOperator();
    int changes = 0;
    for (int i = 1; i < operators.size(); i++) {
      changes += QueryBuilder.isSameOperator(operators.get(i - 1), operators.get(i)) ? 0 : 1;
    }
    return changes;
  }
}
