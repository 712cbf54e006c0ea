package dev.skep.hiveql.parse;

import dev.skep.hiveql.grammar.HiveQlParser;
import dev.skep.hiveql.grammar.HiveQlParser.CallContext;
import dev.skep.hiveql.tree.Identifier;
import dev.skep.hiveql.tree.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/// Builds calls of functions, those with keywords between their arguments too.
final class CallBuilder {
  private static final Set<String> UNITS =
      Set.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");

  private CallBuilder() {}

  static Identifier qualified(Identifier database, Identifier function) {
    return new Identifier(database.text() + "." + function.text(), database.position());
  }

  static Term call(Identifier function, CallContext call) {
    List<Term> arguments = TermBuilder.terms(call.expressions());
    Term.Call plain =
        call.side != null || call.from != null || call.unit != null
            ? withKeywords(function, arguments, call)
            : new Term.Call(
                function,
                arguments,
                call.DISTINCT() != null,
                WindowBuilder.sortItems(call.sortItems()));
    List<HiveQlParser.NullTreatmentContext> treatments = call.nullTreatment();
    if (treatments.size() > (call.window() == null ? 0 : 1)) {
      throw Lexeme.error(
          treatments.getLast().start, "IGNORE NULLS or RESPECT NULLS is given once, before OVER");
    }
    if (call.window() == null) {
      return plain;
    }
    boolean ignoreNulls = !treatments.isEmpty() && treatments.getFirst().IGNORE() != null;
    return new Term.Over(plain, ignoreNulls, WindowBuilder.window(call.window()));
  }

  private static Term.Call withKeywords(Identifier function, List<Term> before, CallContext call) {
    Term.Call built = null;
    if (call.DISTINCT() == null && call.sortItems() == null && before.size() <= 1) {
      built =
          switch (function.name()) {
            case "trim" -> trim(before, call);
            case "extract" -> extract(before, call);
            case "floor" -> floor(before, call);
            case "substr", "substring" -> substring(before, call);
            default -> null;
          };
    }
    if (built == null) {
      Token keyword =
          call.side != null ? call.side : (call.from != null ? call.FROM() : call.TO()).getSymbol();
      throw Lexeme.error(
          keyword, "unexpected '" + keyword.getText() + "' in a call of " + function.name());
    }
    return built;
  }

  private static Term.@Nullable Call trim(List<Term> characters, CallContext call) {
    if (call.from == null || call.length != null) {
      return null;
    }
    String function =
        switch (call.side == null ? HiveQlParser.BOTH : call.side.getType()) {
          case HiveQlParser.LEADING -> "ltrim";
          case HiveQlParser.TRAILING -> "rtrim";
          default -> "trim";
        };
    List<Term> arguments = new ArrayList<>(characters);
    arguments.addFirst(TermBuilder.term(call.from));
    return TermBuilder.call(function, call.start, arguments);
  }

  private static Term.@Nullable Call extract(List<Term> field, CallContext call) {
    if (call.side != null || call.from == null || call.length != null || field.isEmpty()) {
      return null;
    }
    Token unit = call.expressions().start;
    if (unit != call.expressions().stop) {
      return null;
    }
    String function =
        switch (Names.name(unit)) {
          case "dow", "dayofweek" -> "dayofweek";
          case "week", "weeks" -> "weekofyear";
          default -> unit(unit);
        };
    return TermBuilder.call(function, unit, TermBuilder.term(call.from));
  }

  private static Term.@Nullable Call floor(List<Term> value, CallContext call) {
    return call.side != null || call.unit == null || value.isEmpty()
        ? null
        : TermBuilder.call("floor_" + unit(call.unit.start), call.start, value);
  }

  private static Term.@Nullable Call substring(List<Term> value, CallContext call) {
    if (call.side != null || call.from == null || value.isEmpty()) {
      return null;
    }
    List<Term> arguments = new ArrayList<>(value);
    arguments.add(TermBuilder.term(call.from));
    if (call.length != null) {
      arguments.add(TermBuilder.term(call.length));
    }
    return TermBuilder.call("substr", call.start, arguments);
  }

  private static String unit(Token token) {
    String name = Names.name(token);
    String singular = name.endsWith("s") ? name.substring(0, name.length() - 1) : name;
    if (!UNITS.contains(singular)) {
      throw Lexeme.error(token, "expected YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE or SECOND");
    }
    return singular;
  }
}
