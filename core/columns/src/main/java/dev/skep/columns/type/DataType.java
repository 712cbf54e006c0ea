package dev.skep.columns.type;

import java.io.Serializable;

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

  default boolean isNested() {
    return layout() == Layout.ARRAY || layout() == Layout.STRUCT;
  }
}
