package dev.skep.hiveql.parse;

import dev.skep.columns.type.Primitive;
import dev.skep.hiveql.grammar.HiveQlParser;
import dev.skep.hiveql.tree.PartitionValue;
import dev.skep.hiveql.tree.Term;
import java.util.List;
import org.antlr.v4.runtime.tree.TerminalNode;

/// Builds constants.
final class Literals {
  private Literals() {}

  static Term term(HiveQlParser.LiteralContext literal) {
    return switch (literal.start.getType()) {
      case HiveQlParser.NUMBER -> NumberLiterals.literal(literal.start);
      case HiveQlParser.NULL -> new Term.Literal(Primitive.VOID, null);
      case HiveQlParser.TRUE -> new Term.Literal(Primitive.BOOLEAN, true);
      case HiveQlParser.FALSE -> new Term.Literal(Primitive.BOOLEAN, false);
      case HiveQlParser.STRING -> new Term.Literal(Primitive.STRING, joined(literal.STRING()));
      case HiveQlParser.CHARSET_NAME ->
          new Term.Literal(
              Primitive.STRING, StringLiterals.inCharset(literal.start, literal.encoded));
      default -> typed(literal);
    };
  }

  /// A constant as the text of a partition's value. Plain digits keep their spelling: `hour=08`.
  static String text(HiveQlParser.SignedLiteralContext signed) {
    HiveQlParser.LiteralContext literal = signed.literal();
    String sign = signed.DASH() == null ? "" : "-";
    if (literal.NUMBER() != null) {
      return sign + literal.start.getText().replaceFirst("[A-Za-z]+$", "");
    }
    if (!sign.isEmpty()) {
      throw Lexeme.error(literal.start, "expected a number after '-'");
    }
    Term term = term(literal);
    Object value =
        term instanceof Term.TypedLiteral typed ? typed.text() : ((Term.Literal) term).value();
    return value == null ? PartitionValue.NULL_TEXT : value.toString();
  }

  static Term.IntervalUnit unit(HiveQlParser.IntervalUnitContext unit) {
    String first = HiveQlParser.VOCABULARY.getSymbolicName(unit.first.getType());
    if (unit.last == null) {
      return Term.IntervalUnit.valueOf(first);
    }
    if (first.equals("YEAR") && unit.last.getType() == HiveQlParser.MONTH) {
      return Term.IntervalUnit.YEAR_TO_MONTH;
    }
    if (first.equals("DAY") && unit.last.getType() == HiveQlParser.SECOND) {
      return Term.IntervalUnit.DAY_TO_SECOND;
    }
    throw Lexeme.error(unit.start, "an interval spans YEAR TO MONTH or DAY TO SECOND");
  }

  private static String joined(List<TerminalNode> strings) {
    return String.join("", Names.each(strings, StringLiterals::value));
  }

  private static Term typed(HiveQlParser.LiteralContext literal) {
    Primitive type =
        switch (Names.name(literal.start)) {
          case "date" -> Primitive.DATE;
          case "timestamp" -> Primitive.TIMESTAMP;
          case "timestamplocaltz" -> Primitive.TIMESTAMP_LOCAL_ZONE;
          default ->
              throw Lexeme.error(
                  literal.stop, "unexpected string; an alias is written bare or in backticks");
        };
    return new Term.TypedLiteral(
        type, StringLiterals.value(literal.stop), Lexeme.position(literal.start));
  }
}
