package dev.skep.session.catalog;

import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.metastore.Column;
import dev.skep.metastore.StorageDescriptor;
import dev.skep.tables.format.Serdes;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/// Which changes of columns a folder's files survive when nothing rewrites them.
public final class Relabelling {
  private Relabelling() {}

  /// The first column whose stored bytes would be taken for those of another type. The binary
  /// SerDes record no types, and lay out nearly every type in a way of its own.
  public static Optional<Column> misread(StorageDescriptor old, List<Column> columns) {
    return Serdes.simpleName(old.format().serde()).startsWith("LazyBinary")
        ? firstChanged(old, columns, (from, to) -> !hasSameBytes(from.type(), to.type()))
        : Optional.empty();
  }

  /// The first column that JSON rows would no longer be found to have.
  public static Optional<Column> missed(StorageDescriptor old, List<Column> columns) {
    return Serdes.simpleName(old.format().serde()).equals("JsonSerDe")
        ? firstChanged(old, columns, (from, to) -> !from.name().equals(to.name()))
        : Optional.empty();
  }

  private static Optional<Column> firstChanged(
      StorageDescriptor old, List<Column> columns, BiPredicate<Column, Column> differs) {
    return IntStream.range(0, Math.min(old.columns().size(), columns.size()))
        .filter(i -> differs.test(old.columns().get(i), columns.get(i)))
        .mapToObj(old.columns()::get)
        .findFirst();
  }

  private static boolean hasSameBytes(DataType from, DataType to) {
    return switch (from) {
      case ArrayType array ->
          to instanceof ArrayType other && hasSameBytes(array.element(), other.element());
      case MapType map -> to instanceof MapType other && hasSameBytes(map.entry(), other.entry());
      case StructType struct ->
          to instanceof StructType other
              && IntStream.range(0, Math.min(struct.types().size(), other.types().size()))
                  .allMatch(i -> hasSameBytes(struct.types().get(i), other.types().get(i)));
      case DecimalType _ -> to instanceof DecimalType;
      case Primitive _, CharType _, VarcharType _, UnionType _ ->
          from.equals(to)
              || (from.isText() && to.isText())
              || (from == Primitive.INT && to == Primitive.BIGINT);
    };
  }
}
