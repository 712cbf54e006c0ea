package dev.skep.formats.orc;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.DecimalType;
import dev.skep.columns.type.Layout;
import dev.skep.columns.type.Primitive;
import dev.skep.columns.type.VarcharType;
import dev.skep.columns.value.Values;
import dev.skep.columns.vector.Vector;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.schema.TypeChange;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;

/// Turns what a tail says of its file and stripes into statistics in the table's types. Bounds that
/// some writer is known to have got wrong are left out.
record TailStatistics(FileColumns columns) {
  /// From here on, all calendars and writers agree on a date's number.
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  FileStatistics ofFile(List<Integer> positions) {
    OrcProto.Footer footer = columns.tail().stored().getFooter();
    long rows = footer.getNumberOfRows();
    return new FileStatistics(
        rows,
        positions.stream()
            .map(position -> of(footer.getStatisticsList(), rows, position))
            .toList());
  }

  ColumnStatistics ofStripe(int stripe, int position) {
    List<OrcProto.StripeStatistics> all = columns.tail().stripeStatistics();
    return of(
        all.isEmpty() ? List.of() : all.get(stripe).getColStatsList(),
        columns.tail().stripes().get(stripe).getNumberOfRows(),
        position);
  }

  private ColumnStatistics of(List<OrcProto.ColumnStatistics> all, long rows, int position) {
    int index = columns.find(position);
    if (index == FileColumns.MISSING) {
      return new ColumnStatistics(null, null, OptionalLong.of(rows), OptionalLong.of(0));
    }
    TypeDescription node = columns.tail().columns().get(index);
    DataType declared = columns.schema().get(position).type();
    DataType own = OrcTypes.ofLeaf(node).orElse(null);
    TypeChange change =
        own == null ? null : TypeChange.between(own, declared, columns.zone()).orElse(null);
    if (own == null
        || change == null
        || !change.keepsOrder()
        || node.getId() >= all.size()
        || !wroteSince(OrcFile.WriterVersion.HIVE_8732)) {
      return ColumnStatistics.UNKNOWN;
    }
    OrcProto.ColumnStatistics stored = all.get(node.getId());
    OptionalLong nulls =
        stored.hasNumberOfValues() && stored.getNumberOfValues() <= rows
            ? OptionalLong.of(rows - stored.getNumberOfValues())
            : OptionalLong.empty();
    List<?> bounds = stored.getNumberOfValues() == 0 ? List.of() : bounds(stored, own);
    if (bounds.isEmpty()) {
      return new ColumnStatistics(null, null, nulls, OptionalLong.empty());
    }
    Vector both = change.conversion().apply(Values.toVector(own, bounds));
    return new ColumnStatistics(
        Values.get(declared, both, 0), Values.get(declared, both, 1), nulls, OptionalLong.empty());
  }

  /// The lowest and the highest value, or nothing.
  private List<?> bounds(OrcProto.ColumnStatistics stored, DataType type) {
    if (type.isIntegral()) {
      var integers = stored.getIntStatistics();
      return integers.hasMinimum() && integers.hasMaximum()
          ? List.of(integers.getMinimum(), integers.getMaximum())
          : List.of();
    }
    if (type.layout() == Layout.DOUBLE) {
      // A NaN leaves the bounds alone, and shows in the sum.
      var doubles = stored.getDoubleStatistics();
      return doubles.hasMinimum() && doubles.hasSum() && Double.isFinite(doubles.getSum())
          ? List.of(doubles.getMinimum(), doubles.getMaximum())
          : List.of();
    }
    if (type == Primitive.STRING || type instanceof VarcharType) {
      var texts = stored.getStringStatistics();
      return texts.hasMinimum()
              && texts.hasMaximum()
              && isExact(texts.getMinimum())
              && isExact(texts.getMaximum())
          ? List.of(texts.getMinimum(), texts.getMaximum())
          : List.of();
    }
    if (type == Primitive.DATE) {
      var days = stored.getDateStatistics();
      return days.hasMinimum() && days.hasMaximum() && days.getMinimum() >= FIRST_GREGORIAN_DAY
          ? List.of(
              LocalDate.ofEpochDay(days.getMinimum()), LocalDate.ofEpochDay(days.getMaximum()))
          : List.of();
    }
    if (type == Primitive.TIMESTAMP) {
      return timestampBounds(stored.getTimestampStatistics());
    }
    return type instanceof DecimalType decimal && wroteSince(OrcFile.WriterVersion.ORC_517)
        ? decimalBounds(stored.getDecimalStatistics(), decimal)
        : List.of();
  }

  /// Writers replace bytes that are not UTF-8, which changes the order.
  private static boolean isExact(String bound) {
    return bound.indexOf('\uFFFD') < 0;
  }

  /// Writers differ in the zone and the precision of these, so a day is added on each side.
  private static List<?> timestampBounds(OrcProto.TimestampStatistics times) {
    if (!times.hasMinimumUtc() || !times.hasMaximumUtc() || times.getMinimumUtc() < 0) {
      return List.of();
    }
    return List.of(
        wallClock(times.getMinimumUtc()).minusDays(1),
        wallClock(times.getMaximumUtc()).plusDays(1));
  }

  private static LocalDateTime wallClock(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC);
  }

  private static List<?> decimalBounds(OrcProto.DecimalStatistics decimals, DecimalType type) {
    List<String> bounds = List.of(decimals.getMinimum(), decimals.getMaximum());
    String fitting =
        "-?0?\\d{0,%d}(\\.\\d{0,%d})?".formatted(type.precision() - type.scale(), type.scale());
    return bounds.stream().allMatch(bound -> bound.matches(".*\\d") && bound.matches(fitting))
        ? bounds.stream().map(BigDecimal::new).toList()
        : List.of();
  }

  private boolean wroteSince(OrcFile.WriterVersion fix) {
    return columns.tail().writerVersion().includes(fix);
  }
}
