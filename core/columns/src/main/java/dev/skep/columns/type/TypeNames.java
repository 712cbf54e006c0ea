package dev.skep.columns.type;

import dev.skep.columns.error.SkepException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/// Reads the spelling of types that Hive's metastore uses, which `DataType.toString` writes.
public final class TypeNames {
  private static final int MAX_DEPTH = 500;
  private static final Map<String, Primitive> PRIMITIVES =
      Arrays.stream(Primitive.values())
          .collect(Collectors.toUnmodifiableMap(Primitive::toString, type -> type));

  private final String text;
  private int position;

  private TypeNames(String text) {
    this.text = text;
  }

  public static DataType parse(String text) {
    Primitive plain = PRIMITIVES.get(text);
    if (plain != null) {
      return plain;
    }
    TypeNames reader = new TypeNames(text);
    DataType type = reader.type(0);
    if (!text.substring(reader.position).isBlank()) {
      throw reader.unknown();
    }
    return type;
  }

  private DataType type(int depth) {
    if (depth > MAX_DEPTH) {
      throw unknown();
    }
    String name = upTo("<>(),").toLowerCase(Locale.ROOT);
    return switch (name) {
      case "decimal" -> decimal();
      case "char" -> new CharType(length());
      case "varchar" -> new VarcharType(length());
      case "array" -> new ArrayType(arguments(depth, 1).getFirst());
      case "map" -> {
        List<DataType> entry = arguments(depth, 2);
        yield new MapType(entry.getFirst(), entry.getLast());
      }
      case "uniontype" -> new UnionType(members(() -> type(depth + 1)));
      case "struct" -> new StructType(members(() -> field(depth + 1)));
      default -> Optional.ofNullable(PRIMITIVES.get(name)).orElseThrow(this::unknown);
    };
  }

  private DataType decimal() {
    if (!accept('(')) {
      return new DecimalType(10, 0);
    }
    DecimalType type = new DecimalType(number(), accept(',') ? number() : 0);
    expect(')');
    return type;
  }

  private int length() {
    expect('(');
    int length = number();
    expect(')');
    return length;
  }

  private Field field(int depth) {
    String name = upTo(":");
    expect(':');
    return new Field(name, type(depth));
  }

  private List<DataType> arguments(int depth, int count) {
    List<DataType> types = members(() -> type(depth + 1));
    if (types.size() != count) {
      throw unknown();
    }
    return types;
  }

  private <T> List<T> members(Supplier<T> member) {
    expect('<');
    List<T> members = new ArrayList<>();
    if (accept('>')) {
      return members;
    }
    do {
      members.add(member.get());
    } while (accept(','));
    expect('>');
    return members;
  }

  private int number() {
    try {
      return Integer.parseInt(upTo(",)"));
    } catch (NumberFormatException _) {
      throw unknown();
    }
  }

  private String upTo(String terminators) {
    int start = position;
    while (position < text.length() && terminators.indexOf(text.charAt(position)) < 0) {
      position++;
    }
    return text.substring(start, position).strip();
  }

  private boolean accept(char symbol) {
    while (text.startsWith(" ", position)) {
      position++;
    }
    boolean found = position < text.length() && text.charAt(position) == symbol;
    position += found ? 1 : 0;
    return found;
  }

  private void expect(char symbol) {
    if (!accept(symbol)) {
      throw unknown();
    }
  }

  private SkepException unknown() {
    return SkepException.notSupported("The type " + text);
  }
}
