package dev.skep.formats.orc;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.BytesBuilder;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.DoubleVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongBuilder;
import dev.skep.columns.vector.LongVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Objects;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.serde2.io.HiveDecimalWritable;
import org.jspecify.annotations.Nullable;

/// Takes the values out of the library's primitive vectors.
final class LeafValues {
  static final int MILLIS_PER_SECOND = 1000;

  private LeafValues() {}

  static FlatVector read(ColumnVector stored, int count, DataType type) {
    boolean[] nulls = ColumnDecoder.nulls(stored, count);
    return switch (stored) {
      case LongColumnVector longs ->
          new LongVector(count, Arrays.copyOf(longs.vector, count), nulls);
      case DoubleColumnVector doubles ->
          new DoubleVector(count, Arrays.copyOf(doubles.vector, count), nulls);
      case BytesColumnVector bytes -> bytes(bytes, count, nulls);
      case TimestampColumnVector times -> timestamps(times, count).withNulls(nulls);
      case DecimalColumnVector decimals -> decimals(decimals, count, (DecimalType) type);
      default -> throw new IllegalArgumentException(stored.type + " is not primitive");
    };
  }

  /// The library points all rows into one array, a stripe's dictionary or a batch's bytes, and
  /// never refills it; then nothing is copied.
  private static BytesVector bytes(
      BytesColumnVector stored, int count, boolean @Nullable [] nulls) {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    byte[] shared = null;
    for (int row = 0; row < count; row++) {
      if ((nulls == null || !nulls[row]) && stored.length[row] != 0) {
        if (shared != null && stored.vector[row] != shared) {
          return copy(stored, count, nulls);
        }
        shared = stored.vector[row];
        lengths[row] = stored.length[row];
        starts[row] = Objects.checkFromIndexSize(stored.start[row], lengths[row], shared.length);
      }
    }
    return new BytesVector(count, shared == null ? new byte[0] : shared, starts, lengths, nulls);
  }

  private static BytesVector copy(BytesColumnVector stored, int count, boolean @Nullable [] nulls) {
    BytesBuilder out = new BytesBuilder(count);
    for (int row = 0; row < count; row++) {
      if ((nulls == null || !nulls[row]) && stored.length[row] != 0) {
        out.write(stored.vector[row], stored.start[row], stored.length[row]);
      }
      out.endValue();
    }
    return out.build().withNulls(nulls);
  }

  private static LongVector timestamps(TimestampColumnVector stored, int count) {
    LongBuilder out = new LongBuilder(count);
    for (int row = 0; row < count; row++) {
      Values.appendTime(Math.floorDiv(stored.time[row], MILLIS_PER_SECOND), stored.nanos[row], out);
    }
    return out.build();
  }

  /// A value that does not fit the type is NULL.
  private static LongVector decimals(DecimalColumnVector stored, int count, DecimalType type) {
    LongBuilder out = new LongBuilder(count);
    for (int row = 0; row < count; row++) {
      HiveDecimalWritable value = stored.vector[row];
      boolean present = (stored.noNulls || !stored.isNull[row]) && value.isSet();
      if (present) {
        value.mutateEnforcePrecisionScale(type.precision(), type.scale());
      }
      if (!present || !value.isSet()) {
        out.appendNull();
      } else if (value.precision() - value.scale() + type.scale()
          <= DecimalType.MAX_NARROW_PRECISION) {
        out.append(value.serialize64(type.scale()));
      } else {
        BigDecimal exact = value.getHiveDecimal().bigDecimalValue();
        Values.appendUnscaled(
            exact.setScale(type.scale(), RoundingMode.HALF_UP).unscaledValue(), out);
      }
    }
    return out.build();
  }
}
