package dev.skep.formats.parquet.write;

import dev.skep.columns.error.SkepException;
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
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// The schema of a written file. Its physical types are Hive's, so that old versions read it too.
final class WrittenSchema {
  private final List<SchemaElement> elements = new ArrayList<>();
  private final List<Leaf> leaves = new ArrayList<>();
  private final List<String> path = new ArrayList<>();

  /// @param definition the highest definition level
  /// @param repetition the highest repetition level
  record Leaf(
      List<String> path, DataType type, SchemaElement element, int definition, int repetition) {}

  WrittenSchema(List<Field> columns) {
    elements.add(new SchemaElement("hive_schema").setNum_children(columns.size()));
    columns.forEach(column -> addOptional(column.name(), column.type(), 0, 0));
  }

  List<SchemaElement> elements() {
    return elements;
  }

  List<Leaf> leaves() {
    return leaves;
  }

  private void addOptional(String name, DataType type, int definition, int repetition) {
    add(name, FieldRepetitionType.OPTIONAL, type, definition + 1, repetition);
  }

  private void add(
      String name, FieldRepetitionType kind, DataType type, int definition, int repetition) {
    SchemaElement element = enter(name, kind);
    switch (type) {
      case ArrayType array -> {
        element.setConverted_type(ConvertedType.LIST).setNum_children(1);
        enter("list", FieldRepetitionType.REPEATED).setNum_children(1);
        addOptional("element", array.element(), definition + 1, repetition + 1);
        path.removeLast();
      }
      case MapType map -> {
        element.setConverted_type(ConvertedType.MAP).setNum_children(1);
        enter("key_value", FieldRepetitionType.REPEATED).setNum_children(2);
        add("key", FieldRepetitionType.REQUIRED, map.key(), definition + 1, repetition + 1);
        addOptional("value", map.value(), definition + 1, repetition + 1);
        path.removeLast();
      }
      case StructType struct -> {
        element.setNum_children(struct.fields().size());
        struct
            .fields()
            .forEach(field -> addOptional(field.name(), field.type(), definition, repetition));
      }
      case DecimalType decimal ->
          element
              .setType(Type.FIXED_LEN_BYTE_ARRAY)
              .setType_length(BigInteger.TEN.pow(decimal.precision()).bitLength() / Byte.SIZE + 1)
              .setConverted_type(ConvertedType.DECIMAL)
              .setPrecision(decimal.precision())
              .setScale(decimal.scale());
      case CharType _, VarcharType _ -> describe(element, Primitive.STRING);
      case Primitive primitive -> describe(element, primitive);
      case UnionType _ -> throw unsupported(type);
    }
    if (!type.isNested()) {
      leaves.add(new Leaf(List.copyOf(path), type, element, definition, repetition));
    }
    path.removeLast();
  }

  private SchemaElement enter(String name, FieldRepetitionType kind) {
    SchemaElement element = new SchemaElement(name).setRepetition_type(kind);
    elements.add(element);
    path.add(name);
    return element;
  }

  private void describe(SchemaElement element, Primitive type) {
    switch (type) {
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case TINYINT -> element.setType(Type.INT32).setConverted_type(ConvertedType.INT_8);
      case SMALLINT -> element.setType(Type.INT32).setConverted_type(ConvertedType.INT_16);
      case INT -> element.setType(Type.INT32);
      case BIGINT -> element.setType(Type.INT64);
      case FLOAT -> element.setType(Type.FLOAT);
      case DOUBLE -> element.setType(Type.DOUBLE);
      case STRING -> element.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
      case BINARY -> element.setType(Type.BYTE_ARRAY);
      case DATE -> element.setType(Type.INT32).setConverted_type(ConvertedType.DATE);
      case TIMESTAMP, TIMESTAMP_LOCAL_ZONE -> element.setType(Type.INT96);
      case VOID, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME -> throw unsupported(type);
    }
  }

  private SkepException unsupported(DataType type) {
    return SkepException.notSupported(
        "Storing %s (column %s) in Parquet".formatted(type, path.getFirst()));
  }
}
