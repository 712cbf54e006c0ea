package dev.skep.session.inspect;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.error.Suggestions;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.hiveql.tree.Inspection;
import dev.skep.metastore.Column;
import dev.skep.metastore.Partition;
import dev.skep.metastore.Table;
import dev.skep.session.command.Command;
import dev.skep.session.command.Output;
import dev.skep.session.command.StatementContext;
import java.util.ArrayList;
import java.util.List;

/// DESCRIBE of a column, or of a part of a nested one.
record DescribeColumn(Inspection.DescribeTable statement) implements Command {
  /// Hive shows this in place of the column's own comment.
  private static final String COMMENT = "from deserializer";

  private static final List<String> STATISTICS =
      List.of(
          "min",
          "max",
          "num_nulls",
          "distinct_count",
          "avg_col_len",
          "max_col_len",
          "num_trues",
          "num_falses",
          "bit_vector");

  @Override
  public Output run(StatementContext context) {
    Table table = context.catalog().table(context.resolve(statement.table()));
    Partition partition = PartitionLookup.find(context, table, statement.partition());
    Table shown = partition == null ? table : table.withStorage(partition.storage());
    Field part = new Field(table.name().toString(), new StructType(Column.fields(shown.columns())));
    for (String name : statement.column()) {
      part = find(part, name);
    }
    if (statement.detail() == Inspection.Detail.FORMATTED) {
      List<List<String>> rows = new ArrayList<>();
      rows.add(List.of("col_name", part.name()));
      rows.add(List.of("data_type", part.type().toString()));
      STATISTICS.forEach(statistic -> rows.add(List.of(statistic, "")));
      rows.add(List.of("comment", COMMENT));
      return Output.table("column_property value", rows);
    }
    Description out = new Description();
    for (Field field : part.type() instanceof StructType struct ? struct.fields() : List.of(part)) {
      out.row(field.name(), field.type().toString(), COMMENT);
    }
    return out.output();
  }

  private static Field find(Field whole, String name) {
    List<Field> parts =
        switch (whole.type()) {
          case StructType struct -> struct.fields();
          case ArrayType array -> List.of(new Field("$elem$", array.element()));
          case MapType map ->
              List.of(new Field("$key$", map.key()), new Field("$value$", map.value()));
          case Primitive _, DecimalType _, CharType _, VarcharType _, UnionType _ -> List.of();
        };
    return parts.stream()
        .filter(part -> part.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new SkepException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    "%s has no column or field '%s'%s"
                        .formatted(
                            whole.name(),
                            name,
                            Suggestions.didYouMean(
                                name, parts.stream().map(Field::name).toList()))));
  }
}
