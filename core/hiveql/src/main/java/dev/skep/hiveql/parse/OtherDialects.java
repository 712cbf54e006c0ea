package dev.skep.hiveql.parse;

import dev.skep.hiveql.grammar.HiveQlParser;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/// Tells how HiveQL says what other kinds of SQL have words for.
final class OtherDialects {
  private static final Map<String, String> TYPES =
      Map.of(
          "text", "string",
          "datetime", "timestamp",
          "long", "bigint",
          "short", "smallint",
          "bool", "boolean",
          "blob", "binary",
          "number", "decimal",
          "nvarchar", "string");

  /// By the two words, in capitals, that end with the one that the grammar rejected. An empty first
  /// word stands for any.
  private static final Map<List<String>, String> ADVICE =
      Map.of(
          List.of("FETCH", "FIRST"), "end the query with LIMIT n",
          List.of("FETCH", "NEXT"), "end the query with LIMIT n",
          List.of("FILTER", "("),
              "put the condition in the argument, as in sum(if(a > 0, b, NULL))",
          List.of("", "ILIKE"), "write lower(a) LIKE 'pattern'",
          List.of("", "ESCAPE"), "in a LIKE pattern, a backslash is always the escape",
          List.of("", "NATURAL"), "write JOIN … USING (columns)",
          List.of("", ":"), "a cast is written CAST(value AS type)",
          List.of("&", "&"), "write AND");

  private OtherDialects() {}

  static Optional<String> typeFor(String name) {
    return Optional.ofNullable(TYPES.get(name));
  }

  static Optional<String> advice(Token before, Token rejected) {
    if (Lexeme.word(before).equals("TOP") && rejected.getType() == HiveQlParser.NUMBER) {
      return Optional.of("end the query with LIMIT n");
    }
    if (Lexeme.word(before).equals("RECURSIVE")) {
      return Optional.of("HiveQL has no recursive queries");
    }
    String word = Lexeme.word(rejected);
    return Optional.ofNullable(
        ADVICE.getOrDefault(List.of(Lexeme.word(before), word), ADVICE.get(List.of("", word))));
  }
}
