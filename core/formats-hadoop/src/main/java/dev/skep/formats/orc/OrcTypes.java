package dev.skep.formats.orc;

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
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;

/// The correspondence between HiveQL's types and ORC's.
final class OrcTypes {
  private OrcTypes() {}

  /// Absent for a nested type, and for one that HiveQL lacks.
  static Optional<DataType> ofLeaf(TypeDescription stored) {
    return Optional.ofNullable(
        switch (stored.getCategory()) {
          case BOOLEAN -> Primitive.BOOLEAN;
          case BYTE -> Primitive.TINYINT;
          case SHORT -> Primitive.SMALLINT;
          case INT -> Primitive.INT;
          case LONG -> Primitive.BIGINT;
          case FLOAT -> Primitive.FLOAT;
          case DOUBLE -> Primitive.DOUBLE;
          case STRING -> Primitive.STRING;
          case BINARY, Geometry, Geography -> Primitive.BINARY;
          case DATE -> Primitive.DATE;
          case TIMESTAMP -> Primitive.TIMESTAMP;
          case TIMESTAMP_INSTANT -> Primitive.TIMESTAMP_LOCAL_ZONE;
          case DECIMAL -> new DecimalType(stored.getPrecision(), stored.getScale());
          case CHAR ->
              stored.getMaxLength() <= CharType.MAX_LENGTH
                  ? new CharType(stored.getMaxLength())
                  : Primitive.STRING;
          case VARCHAR ->
              stored.getMaxLength() <= VarcharType.MAX_LENGTH
                  ? new VarcharType(stored.getMaxLength())
                  : Primitive.STRING;
          case LIST, MAP, STRUCT, UNION -> null;
        });
  }

  static DataType of(TypeDescription stored) {
    Optional<DataType> leaf = ofLeaf(stored);
    if (leaf.isPresent()) {
      return leaf.get();
    }
    List<DataType> members = stored.getChildren().stream().map(OrcTypes::of).toList();
    return switch (stored.getCategory()) {
      case LIST -> new ArrayType(members.getFirst());
      case MAP -> new MapType(members.getFirst(), members.getLast());
      case UNION -> new UnionType(members);
      default ->
          new StructType(
              IntStream.range(0, members.size())
                  .mapToObj(
                      i ->
                          new Field(
                              stored.getFieldNames().get(i).toLowerCase(Locale.ROOT),
                              members.get(i)))
                  .toList());
    };
  }

  static TypeDescription describe(DataType type) {
    return switch (type) {
      case Primitive primitive -> describePrimitive(primitive);
      case DecimalType _, CharType _, VarcharType _ -> TypeDescription.fromString(type.toString());
      case ArrayType array -> TypeDescription.createList(describe(array.element()));
      case MapType map -> TypeDescription.createMap(describe(map.key()), describe(map.value()));
      case StructType struct -> {
        TypeDescription described = TypeDescription.createStruct();
        struct.fields().forEach(field -> described.addField(field.name(), describe(field.type())));
        yield described;
      }
      case UnionType union -> {
        TypeDescription described = TypeDescription.createUnion();
        union.alternatives().forEach(one -> described.addUnionChild(describe(one)));
        yield described;
      }
    };
  }

  private static TypeDescription describePrimitive(Primitive type) {
    if (type == Primitive.VOID
        || type == Primitive.INTERVAL_YEAR_MONTH
        || type == Primitive.INTERVAL_DAY_TIME) {
      throw SkepException.notSupported("The type " + type + " in ORC");
    }
    return TypeDescription.fromString(type.toString());
  }
}
