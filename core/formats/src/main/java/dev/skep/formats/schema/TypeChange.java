package dev.skep.formats.schema;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.vector.BytesVector;
import dev.skep.columns.vector.FlatVector;
import dev.skep.columns.vector.LongVector;
import dev.skep.columns.vector.Vector;
import dev.skep.functions.FunctionContext;
import dev.skep.functions.cast.Casts;
import dev.skep.functions.kernel.Kernel;
import dev.skep.storage.Location;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/// How a primitive column that a file stores in one type is read in the type that its table
/// declares.
///
/// @param keepsOrder whether no value becomes NULL or overtakes another, so that the file's
///   statistics still hold
public record TypeChange(Conversion conversion, boolean keepsOrder) {
  private static final TypeChange NONE = new TypeChange(Conversion.NONE, true);

  /// Absent if values of the one type cannot be read as the other.
  public static Optional<TypeChange> between(DataType stored, DataType declared, ZoneId zone) {
    if (fitsUnchanged(stored, declared)) {
      return Optional.of(NONE);
    }
    if (stored.isIntegral() && declared.isIntegral()) {
      return Optional.of(new TypeChange(values -> narrow(values, bits(declared)), false));
    }
    if (!Casts.isAllowed(stored, declared)) {
      return Optional.empty();
    }
    if (stored instanceof DecimalType decimal && decimal.scale() > 0 && declared.isText()) {
      Conversion digits = cast(stored, Primitive.STRING, zone).then(TypeChange::dropTrailingZeros);
      return Optional.of(
          new TypeChange(digits.then(cast(Primitive.STRING, declared, zone)), false));
    }
    return Optional.of(
        new TypeChange(cast(stored, declared, zone), isWiderDecimal(stored, declared)));
  }

  /// The error for a column that cannot be read as its table declares it.
  public static SkepException mismatch(
      Location file, String column, String stored, DataType declared) {
    return new SkepException(
        ErrorCode.BAD_FILE,
        "Column %s is %s in the table but %s in %s; change the column's type or replace the file"
            .formatted(column, declared, stored, file));
  }

  private static Conversion cast(DataType from, DataType to, ZoneId zone) {
    Kernel cast =
        Casts.kernel(from, to, new FunctionContext(zone, Instant.EPOCH, "", "", Map.of()));
    return values -> cast.apply(new Vector[] {values}, values.size()).flatten();
  }

  /// Hive's file readers print a decimal with no zeros at the end of its fraction.
  private static FlatVector dropTrailingZeros(FlatVector numbers) {
    BytesVector text = (BytesVector) numbers;
    int[] lengths = new int[text.size()];
    for (int row = 0; row < lengths.length; row++) {
      if (!text.isNull(row)) {
        int last = text.starts()[row] + text.lengths()[row] - 1;
        while (text.data()[last] == '0') {
          last--;
        }
        lengths[row] = last - text.starts()[row] + (text.data()[last] == '.' ? 0 : 1);
      }
    }
    return new BytesVector(lengths.length, text.data(), text.starts(), lengths, text.nulls());
  }

  private static boolean fitsUnchanged(DataType stored, DataType declared) {
    return Casts.changesNothing(stored, declared)
        || (stored.layout() == Layout.BYTES
            && (declared == Primitive.STRING || declared == Primitive.BINARY));
  }

  private static boolean isWiderDecimal(DataType stored, DataType declared) {
    return stored instanceof DecimalType from
        && declared instanceof DecimalType to
        && from.scale() <= to.scale()
        && from.precision() - from.scale() <= to.precision() - to.scale();
  }

  private static int bits(DataType integer) {
    if (integer == Primitive.TINYINT || integer == Primitive.SMALLINT) {
      return integer == Primitive.TINYINT ? Byte.SIZE : Short.SIZE;
    }
    return integer == Primitive.INT ? Integer.SIZE : Long.SIZE;
  }

  /// Hive's file readers give NULL for an integer that does not fit, where its casts wrap.
  private static FlatVector narrow(FlatVector stored, int bits) {
    long[] values = ((LongVector) stored).values();
    int unused = Long.SIZE - bits;
    boolean[] nulls = new boolean[stored.size()];
    boolean any = false;
    for (int row = 0; row < nulls.length; row++) {
      nulls[row] = stored.isNull(row) || values[row] << unused >> unused != values[row];
      any |= nulls[row];
    }
    return any ? stored.withNulls(nulls) : stored;
  }
}
