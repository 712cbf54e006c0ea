package dev.skep.hiveql.parse;

import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.HiveQl.DoubleQuotes;
import dev.skep.hiveql.StatementLimits;
import dev.skep.hiveql.grammar.HiveQlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/// Cuts a statement into tokens. It is written by hand because HiveQL's tokens depend on their
/// neighbours, and because a generated lexer with this many keywords is slow to warm up.
final class Lexer {
  /// `_UTF-8 0x41`, `_utf8 'a'`: the character set, and the digits if the value is in hexadecimal.
  private static final Pattern CHARSET_LITERAL =
      Pattern.compile("(_[\\w.:-]{1,40}+)\\s*+(?:['\"]|(0[xX]\\p{XDigit}++))");

  /// The steps into a nested column that DESCRIBE takes.
  private static final List<String> PATH_STEPS = List.of("$elem$", "$key$", "$value$");

  private final SourceText source;
  private final String text;
  private final DoubleQuotes doubleQuotes;
  private final List<Lexeme> tokens = new ArrayList<>();
  private int position;
  private int previous = Token.INVALID_TYPE;
  private int parameters;

  private Lexer(SourceText source, DoubleQuotes doubleQuotes) {
    this.source = source;
    this.text = source.text();
    this.doubleQuotes = doubleQuotes;
  }

  /// The last token is `EOF`.
  static List<Lexeme> tokens(SourceText source, DoubleQuotes doubleQuotes) {
    Lexer lexer = new Lexer(source, doubleQuotes);
    lexer.readAll();
    return lexer.tokens;
  }

  private void readAll() {
    int end = 0;
    skipBlank();
    while (position < text.length()) {
      readToken(text.charAt(position));
      end = position;
      skipBlank();
    }
    tokens.add(new Lexeme(Token.EOF, "", source, end, end));
  }

  private void skipBlank() {
    position = Spans.skipSpace(text, position);
    if (previous == HiveQlParser.SELECT && text.startsWith("/*+", position)) {
      add(HiveQlParser.HINT, closed(Spans.endOfComment(text, position), "comment"));
    }
    position = Spans.skipBlank(text, position);
    if (text.startsWith("/*", position)) {
      throw neverClosed("comment");
    }
  }

  private void readToken(char first) {
    if (first == '`' || (first == '"' && doubleQuotes == DoubleQuotes.IDENTIFIER)) {
      readQuotedName(first);
    } else if (Spans.isQuote(first)) {
      add(HiveQlParser.STRING, closed(Spans.endOfQuoted(text, position), "string"));
    } else if (isDigit(first) || (first == '.' && isDigit(at(position + 1)) && !followsValue())) {
      readNumberOrName();
    } else if (isWordPart(first)) {
      if (first != '_' || !readCharsetLiteral()) {
        readWord();
      }
    } else {
      readSymbol(first);
    }
  }

  /// Whether a dot here selects a member, as in `t.1st`, and starts no number.
  private boolean followsValue() {
    char before = position == 0 ? ' ' : text.charAt(position - 1);
    return isWordPart(before) || before == '`' || before == ')' || before == ']';
  }

  private void readQuotedName(char quote) {
    int close = text.indexOf(quote, position + 1);
    while (close >= 0 && at(close + 1) == quote) {
      close = text.indexOf(quote, close + 2);
    }
    if (close < 0) {
      throw neverClosed("quoted name");
    }
    if (close == position + 1) {
      throw source.error(position, "a name cannot be empty");
    }
    String single = String.valueOf(quote);
    String name = text.substring(position + 1, close).replace(single.repeat(2), single);
    add(HiveQlParser.IDENTIFIER, name, close + 1);
  }

  /// A name may start with digits, so the longer reading wins: `1e5` is a number, `1e5x` a name.
  private void readNumberOrName() {
    int end = endOfNumber();
    if (previous == HiveQlParser.DOT || endOfWord() > end) {
      readWord();
    } else {
      add(HiveQlParser.NUMBER, end);
    }
  }

  private int endOfNumber() {
    int integerEnd = endOfDigits(position);
    int end = at(integerEnd) == '.' ? endOfDigits(integerEnd + 1) : integerEnd;
    if (at(end) == 'e' || at(end) == 'E') {
      int digits = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
      end = isDigit(at(digits)) ? endOfDigits(digits) : end;
    }
    if (text.regionMatches(true, end, "BD", 0, 2)) {
      return end + 2;
    }
    String suffixes = end == integerEnd ? "DdYySsLl" : "Dd";
    return suffixes.indexOf(at(end)) >= 0 ? end + 1 : end;
  }

  private boolean readCharsetLiteral() {
    Matcher literal = CHARSET_LITERAL.matcher(text).region(position, text.length());
    if (!literal.lookingAt()) {
      return false;
    }
    add(HiveQlParser.CHARSET_NAME, literal.end(1));
    if (literal.start(2) >= 0) {
      position = literal.start(2);
      add(HiveQlParser.HEXADECIMAL, literal.end(2));
    }
    return true;
  }

  private void readWord() {
    int end = endOfWord();
    String word = text.substring(position, end);
    add(previous == HiveQlParser.DOT ? HiveQlParser.IDENTIFIER : Keywords.typeOf(word), word, end);
  }

  private void readSymbol(char first) {
    char second = at(position + 1);
    switch (first) {
      case '(' -> symbol(HiveQlParser.OPEN, "(");
      case ')' -> symbol(HiveQlParser.CLOSE, ")");
      case '[' -> symbol(HiveQlParser.OPEN_BRACKET, "[");
      case ']' -> symbol(HiveQlParser.CLOSE_BRACKET, "]");
      case ',' -> symbol(HiveQlParser.COMMA, ",");
      case '.' -> symbol(HiveQlParser.DOT, ".");
      case ':' -> symbol(HiveQlParser.COLON, ":");
      case ';' -> symbol(HiveQlParser.SEMICOLON, ";");
      case '+' -> symbol(HiveQlParser.PLUS, "+");
      case '-' -> symbol(HiveQlParser.DASH, "-");
      case '*' -> symbol(HiveQlParser.STAR, "*");
      case '/' -> symbol(HiveQlParser.SLASH, "/");
      case '%' -> symbol(HiveQlParser.PERCENT_SIGN, "%");
      case '^' -> symbol(HiveQlParser.CARET, "^");
      case '&' -> symbol(HiveQlParser.AMPERSAND, "&");
      case '~' -> symbol(HiveQlParser.TILDE, "~");
      case '=' -> symbol(HiveQlParser.EQUAL, second == '=' ? "==" : "=");
      case '|' -> eitherSymbol(HiveQlParser.CONCATENATION, "||", HiveQlParser.BAR, "|");
      case '!' -> eitherSymbol(HiveQlParser.NOT_EQUAL, "!=", HiveQlParser.NOT, "!");
      case '>' -> eitherSymbol(HiveQlParser.GREATER_OR_EQUAL, ">=", HiveQlParser.GREATER, ">");
      case '<' -> {
        if (second == '=') {
          eitherSymbol(HiveQlParser.NULL_SAFE_EQUAL, "<=>", HiveQlParser.LESS_OR_EQUAL, "<=");
        } else {
          eitherSymbol(HiveQlParser.NOT_EQUAL, "<>", HiveQlParser.LESS, "<");
        }
      }
      case '?' -> add(HiveQlParser.QUESTION_MARK, Integer.toString(parameters++), position + 1);
      default -> readPathStep();
    }
  }

  private void readPathStep() {
    for (String step : PATH_STEPS) {
      if (text.regionMatches(true, position, step, 0, step.length())) {
        symbol(HiveQlParser.IDENTIFIER, step);
        return;
      }
    }
    throw source.error(
        position,
        text.startsWith("${", position)
            ? "this variable is not set; give it a value with --hivevar or SET hivevar:name=value"
            : describeStray(text.codePointAt(position)));
  }

  private static String describeStray(int character) {
    return switch (Character.getType(character)) {
      case Character.INITIAL_QUOTE_PUNCTUATION, Character.FINAL_QUOTE_PUNCTUATION ->
          "unexpected typographic quote; write a plain ' instead";
      case Character.CONTROL, Character.FORMAT ->
          "unexpected invisible character U+%04X; remove it".formatted(character);
      default -> "unexpected character '" + Character.toString(character) + "'";
    };
  }

  private void eitherSymbol(int longType, String longForm, int shortType, String shortForm) {
    if (text.startsWith(longForm, position)) {
      symbol(longType, longForm);
    } else {
      symbol(shortType, shortForm);
    }
  }

  private void symbol(int type, String spelling) {
    add(type, spelling, position + spelling.length());
  }

  private void add(int type, int end) {
    add(type, text.substring(position, end), end);
  }

  private void add(int type, String value, int end) {
    if (tokens.size() == StatementLimits.MAX_TOKENS) {
      throw StatementLimits.exceeded(
          "has more than %,d words, values and symbols",
          StatementLimits.MAX_TOKENS, "load long lists from a file");
    }
    tokens.add(new Lexeme(type, value, source, position, end));
    previous = type;
    position = end;
  }

  private int closed(int end, String what) {
    if (end == Spans.UNCLOSED) {
      throw neverClosed(what);
    }
    return end;
  }

  private SkepException neverClosed(String what) {
    return source.error(position, "this " + what + " is never closed");
  }

  private int endOfWord() {
    int end = position;
    while (isWordPart(at(end))) {
      end++;
    }
    return end;
  }

  private int endOfDigits(int start) {
    int end = start;
    while (isDigit(at(end))) {
      end++;
    }
    return end;
  }

  private char at(int offset) {
    return offset < text.length() ? text.charAt(offset) : ' ';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  private static boolean isWordPart(char character) {
    return Character.isLetterOrDigit(character) || character == '_';
  }
}
