package dev.skep.engine.plan;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.formats.FileFormat;
import dev.skep.storage.Location;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/// Where and how a statement's new files are written. Input rows hold the data columns, then one
/// value for each dynamic partition column, then, if the table has buckets, the INT number of the
/// row's bucket.
///
/// @param staging a folder that only this statement uses
/// @param statementId ends each file's name, after Hive's `NNNNNN_0_`
public record WriteTarget(
    Location staging,
    String statementId,
    FileFormat format,
    List<Field> schema,
    List<Field> dynamicPartitions,
    boolean bucketed)
    implements Serializable {

  /// The columns that a write yields, one row for each file: its path (STRING, as `Location` prints
  /// it), its number of rows (BIGINT), and its values of the dynamic partition columns.
  public List<DataType> resultTypes() {
    List<DataType> types = new ArrayList<>(List.of(Primitive.STRING, Primitive.BIGINT));
    types.addAll(Field.types(dynamicPartitions));
    return types;
  }
}
