package dev.skep.formats.orc;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.ArrayType;
import dev.skep.columns.type.CharType;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.MapType;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.StructType;
import dev.skep.columns.type.UnionType;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.ArrayVector;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.StructVector;
import dev.skep.columns.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;

/// Fills the library's vectors for its writer.
final class ColumnEncoder {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int MICROS_PER_MILLI = 1000;
  private static final int NANOS_PER_MICRO = 1000;

  private ColumnEncoder() {}

  static void fill(ColumnVector target, DataType type, Vector values) {
    FlatVector flat = values.flatten();
    int count = flat.size();
    target.ensureSize(count, false);
    target.isRepeating = false;
    boolean[] nulls = flat.nulls();
    target.noNulls = nulls == null;
    if (nulls == null) {
      Arrays.fill(target.isNull, 0, count, false);
    } else {
      System.arraycopy(nulls, 0, target.isNull, 0, count);
    }
    switch (type) {
      case ArrayType array -> {
        ListColumnVector list = (ListColumnVector) target;
        fill(list.child, array.element(), ranges(list, (ArrayVector) flat));
      }
      case MapType mapType -> {
        MapColumnVector map = (MapColumnVector) target;
        StructVector entries = (StructVector) ranges(map, (ArrayVector) flat).flatten();
        fill(map.keys, mapType.key(), entries.fields().getFirst());
        fill(map.values, mapType.value(), entries.fields().getLast());
      }
      case StructType struct ->
          fields(((StructColumnVector) target).fields, struct.types(), (StructVector) flat, 0);
      case UnionType unionType -> {
        UnionColumnVector union = (UnionColumnVector) target;
        Vector tags = ((StructVector) flat).fields().getFirst();
        for (int row = 0; row < count; row++) {
          union.tags[row] = (int) tags.getLong(row);
        }
        fields(union.fields, unionType.alternatives(), (StructVector) flat, 1);
      }
      case Primitive _, DecimalType _, CharType _, VarcharType _ -> leaf(target, flat);
    }
  }

  /// Gives the elements that the ranges cover.
  private static Vector ranges(MultiValuedColumnVector target, ArrayVector values) {
    ArrayVector compact = values.compact();
    for (int row = 0; row < compact.size(); row++) {
      target.offsets[row] = compact.starts()[row];
      target.lengths[row] = compact.lengths()[row];
    }
    target.childCount = compact.elements().size();
    return compact.elements();
  }

  private static void fields(
      ColumnVector[] targets, List<DataType> types, StructVector values, int firstField) {
    for (int i = 0; i < targets.length; i++) {
      fill(targets[i], types.get(i), values.project(firstField + i));
    }
  }

  private static void leaf(ColumnVector target, FlatVector values) {
    int count = values.size();
    switch (target) {
      case LongColumnVector longs -> {
        if (longs instanceof DateColumnVector dates) {
          dates.setUsingProlepticCalendar(true);
        }
        System.arraycopy(((LongVector) values).values(), 0, longs.vector, 0, count);
      }
      case DoubleColumnVector doubles ->
          System.arraycopy(((DoubleVector) values).values(), 0, doubles.vector, 0, count);
      case BytesColumnVector bytes -> {
        BytesVector source = (BytesVector) values;
        Arrays.fill(bytes.vector, 0, count, source.data());
        System.arraycopy(source.starts(), 0, bytes.start, 0, count);
        System.arraycopy(source.lengths(), 0, bytes.length, 0, count);
      }
      case TimestampColumnVector times -> timestamps(times, (LongVector) values);
      case DecimalColumnVector decimals -> decimals(decimals, (LongVector) values);
      default -> throw new IllegalArgumentException(target.type + " is not primitive");
    }
  }

  private static void timestamps(TimestampColumnVector target, LongVector values) {
    target.setIsUTC(true);
    target.setUsingProlepticCalendar(true);
    for (int row = 0; row < values.size(); row++) {
      long micros = values.values()[row];
      long millis = Math.floorDiv(micros, MICROS_PER_MILLI);
      if (millis < 0 && millis > -LeafValues.MILLIS_PER_SECOND && !values.isNull(row)) {
        throw new SkepException(
            ErrorCode.INVALID_VALUE,
            "ORC cannot hold the timestamp %s, which would be read a second late; round it to whole seconds or use Parquet"
                .formatted(Values.get(Primitive.TIMESTAMP, values, row)));
      }
      target.time[row] = millis;
      target.nanos[row] =
          (int)
              (Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO
                  + values.getExtension(row));
    }
  }

  private static void decimals(DecimalColumnVector target, LongVector values) {
    for (int row = 0; row < values.size(); row++) {
      long extension = values.getExtension(row);
      if (extension == 0) {
        target.vector[row].setFromLongAndScale(values.values()[row], target.scale);
      } else if (!values.isNull(row)) {
        target.vector[row].set(
            HiveDecimal.create(Values.toDecimal(values.values()[row], extension, target.scale)));
      }
    }
  }
}
