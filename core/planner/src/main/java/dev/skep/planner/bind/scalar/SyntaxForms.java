package dev.skep.planner.bind.scalar;

import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Primitive;
import dev.skep.engine.expression.Expression;
import dev.skep.engine.expression.Expression.When;
import java.util.List;
import java.util.stream.IntStream;

/// Expands the functions that the registry defines as `Syntax`.
public record SyntaxForms(Calls calls, Repeater repeater) {
  public Expression expand(String function, List<Expression> arguments) {
    Conditionals conditionals = new Conditionals(calls, repeater);
    Comparisons comparisons = new Comparisons(calls, repeater);
    return switch (function) {
      case "and" -> calls.and(conditions(function, arguments));
      case "or" -> calls.or(conditions(function, arguments));
      case "if" -> {
        requireArity(function, arguments, 3, 3);
        yield conditionals.choose(arguments.get(0), arguments.get(1), arguments.get(2));
      }
      case "coalesce", "nvl" -> {
        requireArity(function, arguments, 1, Integer.MAX_VALUE);
        yield conditionals.coalesce(arguments);
      }
      case "nullif" -> {
        requireArity(function, arguments, 2, 2);
        yield conditionals.nullIf(arguments.get(0), arguments.get(1));
      }
      case "between" -> {
        requireArity(function, arguments, 3, 3);
        yield comparisons.between(arguments.get(0), arguments.get(1), arguments.get(2));
      }
      case "in" -> {
        requireArity(function, arguments, 2, Integer.MAX_VALUE);
        yield comparisons.in(arguments.getFirst(), rest(arguments));
      }
      case "when" -> {
        requireArity(function, arguments, 2, Integer.MAX_VALUE);
        yield conditionals.searched(arms(arguments), otherwise(arguments));
      }
      case "case" -> {
        requireArity(function, arguments, 3, Integer.MAX_VALUE);
        List<Expression> rest = rest(arguments);
        yield conditionals.simple(arguments.getFirst(), arms(rest), otherwise(rest));
      }
      default -> throw SkepException.notSupported("Calling " + function + " as a function");
    };
  }

  private List<Expression> conditions(String function, List<Expression> arguments) {
    requireArity(function, arguments, 2, Integer.MAX_VALUE);
    return arguments.stream().map(calls::condition).toList();
  }

  private void requireArity(String function, List<Expression> arguments, int least, int most) {
    if (arguments.size() < least || arguments.size() > most) {
      calls.site(function, arguments).requireArity(least, most);
    }
  }

  private static List<Expression> rest(List<Expression> arguments) {
    return arguments.subList(1, arguments.size());
  }

  private static List<When> arms(List<Expression> pairs) {
    return IntStream.range(0, pairs.size() / 2)
        .mapToObj(i -> new When(pairs.get(2 * i), pairs.get(2 * i + 1)))
        .toList();
  }

  private static Expression otherwise(List<Expression> pairs) {
    return pairs.size() % 2 == 1 ? pairs.getLast() : Calls.nullOf(Primitive.VOID);
  }
}
