package dev.skep.session.inspect;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.hiveql.Quoting;
import dev.skep.session.settings.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A CREATE statement as it is put together, in lines that can be run again.
final class DdlText {
  private final List<String> lines = new ArrayList<>();

  static String names(List<String> names) {
    return names.stream().map(Quoting::identifier).collect(Collectors.joining(","));
  }

  static String type(DataType type) {
    return switch (type) {
      case Primitive _, DecimalType _, CharType _, VarcharType _ -> type.toString();
      case ArrayType array -> "array<" + type(array.element()) + ">";
      case MapType map -> "map<" + type(map.key()) + "," + type(map.value()) + ">";
      case StructType struct ->
          struct.fields().stream()
              .map(field -> Quoting.identifier(field.name()) + ":" + type(field.type()))
              .collect(Collectors.joining(", ", "struct<", ">"));
      case UnionType union ->
          union.alternatives().stream()
              .map(DdlText::type)
              .collect(Collectors.joining(",", "uniontype<", ">"));
    };
  }

  void line(String text) {
    text.lines().forEach(lines::add);
  }

  /// A keyword and, on the next line, its string; nothing if there is no value.
  void clause(String keyword, @Nullable String value) {
    if (value != null) {
      line(keyword);
      line("  " + Quoting.string(value));
    }
  }

  /// An opening that ends in a parenthesis, then an item on each line; nothing if there are none.
  void list(String opening, List<String> items) {
    if (!items.isEmpty()) {
      line(opening + "\n  " + String.join(", \n  ", items) + ")");
    }
  }

  void properties(String opening, Map<String, String> properties) {
    list(
        opening,
        Secrets.mask(properties).entrySet().stream()
            .map(entry -> Quoting.string(entry.getKey()) + "=" + Quoting.string(entry.getValue()))
            .toList());
  }

  /// Hive ends some lines with a space.
  void space() {
    lines.add(lines.removeLast() + " ");
  }

  List<String> lines() {
    return lines;
  }
}
