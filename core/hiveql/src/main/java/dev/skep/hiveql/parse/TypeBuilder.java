package dev.skep.hiveql.parse;

import dev.skep.columns.error.Suggestions;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.hiveql.grammar.HiveQlParser.DataTypeContext;
import dev.skep.hiveql.grammar.HiveQlParser.TypeArgumentContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/// Builds types.
final class TypeBuilder {
  private static final int DEFAULT_PRECISION = 10;
  private static final Map<String, Primitive> PLAIN =
      Map.ofEntries(
          Map.entry("boolean", Primitive.BOOLEAN),
          Map.entry("tinyint", Primitive.TINYINT),
          Map.entry("smallint", Primitive.SMALLINT),
          Map.entry("int", Primitive.INT),
          Map.entry("integer", Primitive.INT),
          Map.entry("bigint", Primitive.BIGINT),
          Map.entry("float", Primitive.FLOAT),
          Map.entry("real", Primitive.FLOAT),
          Map.entry("double", Primitive.DOUBLE),
          Map.entry("double precision", Primitive.DOUBLE),
          Map.entry("string", Primitive.STRING),
          Map.entry("binary", Primitive.BINARY),
          Map.entry("date", Primitive.DATE),
          Map.entry("timestamp", Primitive.TIMESTAMP),
          Map.entry("timestamplocaltz", Primitive.TIMESTAMP_LOCAL_ZONE),
          Map.entry("timestamp with local time zone", Primitive.TIMESTAMP_LOCAL_ZONE));

  private TypeBuilder() {}

  static DataType type(DataTypeContext type) {
    String name = Names.name(type.identifier());
    if (type.PRECISION() != null) {
      name += " precision";
    } else if (type.ZONE() != null) {
      name += " with local time zone";
    }
    return switch (name) {
      case "decimal", "dec", "numeric" -> decimal(type);
      case "char" -> new CharType(length(type, "char(10)"));
      case "varchar" -> new VarcharType(length(type, "varchar(100), or string"));
      case "array" -> new ArrayType(arguments(type, 1, 1, "array<int>").getFirst());
      case "map" -> map(type);
      case "uniontype" ->
          new UnionType(arguments(type, 1, Byte.MAX_VALUE + 1, "uniontype<int,string>"));
      case "struct" -> struct(type);
      default -> plain(type, name);
    };
  }

  private static DataType plain(DataTypeContext type, String name) {
    Primitive plain = PLAIN.get(name);
    if (plain == null) {
      List<String> known = new ArrayList<>(new TreeSet<>(PLAIN.keySet()));
      known.addAll(List.of("decimal", "char", "varchar", "array", "map", "struct"));
      String meant = OtherDialects.typeFor(name).orElse(name);
      String advice = meant.equals(name) ? Suggestions.didYouMean(name, known) : "; write " + meant;
      throw Lexeme.error(type.start, "'" + name + "' is not a type" + advice);
    }
    require(type, type.OPEN() == null && type.LESS() == null, name);
    return plain;
  }

  private static DataType decimal(DataTypeContext type) {
    require(type, type.LESS() == null, "decimal(10,2)");
    List<Integer> numbers =
        Names.each(type.NUMBER(), number -> NumberLiterals.count(number.getSymbol()));
    return new DecimalType(
        numbers.isEmpty() ? DEFAULT_PRECISION : numbers.getFirst(),
        numbers.size() == 2 ? numbers.getLast() : 0);
  }

  private static int length(DataTypeContext type, String example) {
    require(type, type.NUMBER().size() == 1, example);
    return NumberLiterals.count(type.NUMBER(0).getSymbol());
  }

  private static DataType map(DataTypeContext type) {
    List<DataType> entry = arguments(type, 2, 2, "map<string,int>");
    if (entry.getFirst().isNested()) {
      throw Lexeme.error(type.typeArgument(0).start, "a map's key must be of a primitive type");
    }
    return new MapType(entry.getFirst(), entry.getLast());
  }

  private static DataType struct(DataTypeContext type) {
    String example = "struct<name:string,age:int>";
    require(type, type.LESS() != null, example);
    List<Field> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (TypeArgumentContext field : type.typeArgument()) {
      require(type, field.identifier() != null, example);
      String name = Names.name(field.identifier());
      if (!names.add(name)) {
        throw Lexeme.error(field.start, "this struct has two fields named '" + name + "'");
      }
      fields.add(new Field(name, type(field.dataType())));
    }
    return new StructType(fields);
  }

  private static List<DataType> arguments(
      DataTypeContext type, int least, int most, String example) {
    List<TypeArgumentContext> arguments = type.typeArgument();
    require(type, arguments.size() >= least && arguments.size() <= most, example);
    List<DataType> types = new ArrayList<>();
    for (TypeArgumentContext argument : arguments) {
      require(type, argument.identifier() == null, example);
      types.add(type(argument.dataType()));
    }
    return types;
  }

  private static void require(DataTypeContext type, boolean wellFormed, String example) {
    if (!wellFormed) {
      throw Lexeme.error(type.start, "write this type as in " + example);
    }
  }
}
