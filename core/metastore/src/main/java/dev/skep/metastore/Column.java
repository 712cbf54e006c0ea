package dev.skep.metastore;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.TypeNames;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// A column as the catalog keeps it.
///
/// @param typeName as Hive spells it, such as `map<string,int>`. It stays text, since other engines
///   store names that Skep may not know
public record Column(String name, String typeName, @Nullable String comment) {
  public Column {
    name = name.toLowerCase(Locale.ROOT);
  }

  public static Column of(String name, DataType type, @Nullable String comment) {
    return new Column(name, type.toString(), comment);
  }

  public DataType type() {
    return TypeNames.parse(typeName);
  }

  public static List<Field> fields(List<Column> columns) {
    return columns.stream().map(column -> new Field(column.name, column.type())).toList();
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
