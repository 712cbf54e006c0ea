package dev.skep.session.catalog;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.value.Values;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.text.ValueText;
import dev.skep.metastore.Column;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Turns a table's partition values into the text that names their folders, and back.
public final class PartitionText {
  private final Table table;
  private final FunctionContext context;
  private final List<DataType> types;
  private final Map<Spelling, Optional<Object>> parsed = new HashMap<>();

  private record Spelling(int column, String text) {}

  public PartitionText(Table table, FunctionContext context) {
    this.table = table;
    this.context = context;
    this.types = Field.types(Column.fields(table.partitionColumns()));
  }

  public List<@Nullable Object> parse(List<String> texts) {
    List<@Nullable Object> values = new ArrayList<>(texts.size());
    for (int column = 0; column < texts.size(); column++) {
      values.add(parse(column, texts.get(column)));
    }
    return values;
  }

  /// Text that is no value of the column's type is NULL.
  public @Nullable Object parse(int column, String text) {
    if (text.equals(Partition.DEFAULT_VALUE)) {
      return null;
    }
    DataType type = types.get(column);
    if (type == Primitive.STRING) {
      return text;
    }
    return parsed
        .computeIfAbsent(
            new Spelling(column, text),
            _ -> Optional.ofNullable(Casts.convert(text, Primitive.STRING, type, context)))
        .orElse(null);
  }

  /// As in Hive, NULL and the empty string share the default partition.
  public String print(int column, @Nullable Object value) {
    DataType type = types.get(column);
    String text =
        switch (value) {
          case null -> "";
          case String plain when plain.isEmpty() || !(type instanceof CharType) -> plain;
          case BigDecimal number -> number.stripTrailingZeros().toPlainString();
          default -> ValueText.print(type, Values.toConstant(type, value, 1), 0, context);
        };
    return text.isEmpty() ? Partition.DEFAULT_VALUE : text;
  }

  /// The usual spelling of a value that a statement gives, such as `7` for the INT `07`.
  public String normalise(int column, String text) {
    if (!isValid(column, text)) {
      Column declared = table.partitionColumns().get(column);
      throw new SkepException(
          ErrorCode.TYPE_MISMATCH,
          "'%s' is not a value for the %s partition column %s of %s"
              .formatted(text, declared.typeName(), declared.name(), table.name()));
    }
    return print(column, parse(column, text));
  }

  public boolean isValid(int column, String text) {
    return !text.isEmpty() && (text.equals(Partition.DEFAULT_VALUE) || parse(column, text) != null);
  }

  /// The same for a stored value, which is left as it is if it does not parse.
  public String respell(int column, String text) {
    Object value = parse(column, text);
    return value == null ? text : print(column, value);
  }
}
