package dev.skep.hiveql.parse;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.error.Suggestions;
import dev.skep.hiveql.grammar.HiveQlParser;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/// Words the grammar's failures for users.
final class SyntaxErrors {
  private static final int MAX_EXPECTED = 4;
  private static final int MAX_SHOWN = 40;
  private static final List<String> FIRST_WORDS =
      List.of(
          "SELECT",
          "INSERT",
          "CREATE",
          "DROP",
          "ALTER",
          "SHOW",
          "DESCRIBE",
          "EXPLAIN",
          "LOAD",
          "TRUNCATE",
          "UNDO",
          "ANALYZE",
          "WITH",
          "FROM",
          "USE",
          "SET");

  private SyntaxErrors() {}

  static SkepException describe(RecognitionException failure, List<Lexeme> tokens) {
    Token token = failure.getOffendingToken();
    String found =
        token.getType() == Token.EOF ? "the statement ends too soon" : "unexpected " + shown(token);
    return Lexeme.error(token, found + advice(failure, token, tokens));
  }

  private static String advice(RecognitionException failure, Token token, List<Lexeme> tokens) {
    int index = token.getTokenIndex();
    if (index == 0) {
      return Suggestions.didYouMean(token.getText(), FIRST_WORDS);
    }
    int before = tokens.get(index - 1).getType();
    if (before == HiveQlParser.SEMICOLON) {
      return "; send one statement at a time";
    }
    Optional<String> translation = OtherDialects.advice(tokens.get(index - 1), token);
    if (translation.isPresent()) {
      return "; " + translation.get();
    }
    IntervalSet expected = failure.getExpectedTokens();
    if (failure instanceof InputMismatchException
        && expected.size() <= MAX_EXPECTED
        && !expected.contains(Token.EOF)) {
      return "; expected "
          + String.join(" or ", expected.toList().stream().map(SyntaxErrors::spelling).toList());
    }
    if (before == HiveQlParser.COMMA && Keywords.isKeyword(token.getType())) {
      return " after a comma; remove the comma, or put the word in backticks if it is a name";
    }
    return "";
  }

  /// A string may hold a secret, so the message does not repeat it.
  private static String shown(Token token) {
    String text = token.getText();
    return switch (token.getType()) {
      case HiveQlParser.STRING -> "string";
      case HiveQlParser.QUESTION_MARK -> "'?'";
      default ->
          "'" + (text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text) + "'";
    };
  }

  private static String spelling(int type) {
    return switch (type) {
      case HiveQlParser.IDENTIFIER -> "a name";
      case HiveQlParser.NUMBER -> "a number";
      case HiveQlParser.STRING -> "a string in quotes";
      case HiveQlParser.OPEN -> "'('";
      case HiveQlParser.OPEN_QUERY -> "a query in parentheses";
      case HiveQlParser.CLOSE -> "')'";
      case HiveQlParser.CLOSE_BRACKET -> "']'";
      case HiveQlParser.COMMA -> "','";
      case HiveQlParser.EQUAL -> "'='";
      case HiveQlParser.GREATER -> "'>'";
      default -> HiveQlParser.VOCABULARY.getSymbolicName(type);
    };
  }
}
