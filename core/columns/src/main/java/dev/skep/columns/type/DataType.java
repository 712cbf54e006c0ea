package dev.skep.columns.type;

import java.io.Serializable;
import java.util.List;

/// A HiveQL type. Every type admits NULL. `toString()` spells it as Hive's metastore does:
/// `map<string,int>`.
public sealed interface DataType extends Serializable
    permits Primitive,
        DecimalType,
        CharType,
        VarcharType,
        ArrayType,
        MapType,
        StructType,
        UnionType {

  Layout layout();

  /// Whether a value may need the extension word of a `LongVector`.
  default boolean isWide() {
    return false;
  }

  default boolean isIntegral() {
    return this == Primitive.TINYINT
        || this == Primitive.SMALLINT
        || this == Primitive.INT
        || this == Primitive.BIGINT;
  }

  default boolean isNumeric() {
    return isIntegral() || layout() == Layout.DOUBLE || this instanceof DecimalType;
  }

  /// STRING, CHAR or VARCHAR.
  default boolean isText() {
    return layout() == Layout.BYTES && this != Primitive.BINARY;
  }

  /// The types of the vectors inside one of this type: an array's elements, a map's entries, or the
  /// fields of a struct or of a union's storage.
  default List<DataType> members() {
    return switch (this) {
      case ArrayType array -> List.of(array.element());
      case MapType map -> List.of(map.entry());
      case StructType struct -> struct.types();
      case UnionType union -> union.storage().types();
      case Primitive _, DecimalType _, CharType _, VarcharType _ -> List.of();
    };
  }

  /// Whether this is a map or has one at any depth.
  default boolean holdsMaps() {
    return this instanceof MapType
        || (isNested() && members().stream().anyMatch(DataType::holdsMaps));
  }

  default boolean isNested() {
    return layout() == Layout.ARRAY || layout() == Layout.STRUCT;
  }
}
