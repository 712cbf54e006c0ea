package dev.skep.formats.orc;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.StructType;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.ByteRange;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.NumberingFormat;
import dev.skep.formats.NumberingFormat.FieldId;
import dev.skep.formats.NumberingFormat.StoredField;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SelfDescribing;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.acid.EventFormat;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.orc.StripeInformation;

/// Apache ORC.
///
/// @param byPosition whether columns are found by position even in a file that names them
/// @param prolepticByDefault whether a file that names no calendar uses the proleptic Gregorian one
/// @param alwaysProleptic whether every file does, whatever it names
/// @param zone in which instants are shown as timestamps
public record OrcFormat(
    WriteOptions writeOptions,
    boolean byPosition,
    boolean prolepticByDefault,
    boolean alwaysProleptic,
    ZoneId zone)
    implements NumberingFormat, EventFormat, SelfDescribing {
  /// Stripes are combined until a split has this many rows.
  private static final long SPLIT_ROWS = 64 << 10;

  /// @param properties those of the table and its SerDe, over the session's settings
  public static OrcFormat of(Map<String, String> properties, ZoneId zone) {
    return new OrcFormat(
        WriteOptions.of(properties),
        Boolean.parseBoolean(properties.getOrDefault("orc.force.positional.evolution", "true")),
        Boolean.parseBoolean(properties.get("orc.proleptic.gregorian.default")),
        false,
        zone);
  }

  @Override
  public List<Split> split(FileStatus file, FormatContext context) {
    if (file.length() == 0) {
      return List.of();
    }
    List<Split> splits = new ArrayList<>();
    long start = 0;
    long rows = 0;
    for (StripeInformation stripe : tail(file, context).stripes()) {
      if (rows >= SPLIT_ROWS) {
        splits.add(new Split(file, start, stripe.getOffset() - start));
        start = stripe.getOffset();
        rows = 0;
      }
      rows += stripe.getNumberOfRows();
    }
    if (rows > 0) {
      splits.add(new Split(file, start, file.length() - start));
    }
    return splits;
  }

  @Override
  public List<ByteRange> ranges(Split split, ReadRequest request, FormatContext context) {
    return OrcSplitReader.ranges(
        split, request, columns(split.file(), request.schema(), context), context);
  }

  @Override
  public SplitReader open(Split split, ReadRequest request, FormatContext context) {
    return new OrcSplitReader(
        split, request, columns(split.file(), request.schema(), context), context);
  }

  @Override
  public boolean isColumnar() {
    return true;
  }

  @Override
  public FileStatistics statistics(
      FileStatus file, List<Field> schema, List<Integer> columns, FormatContext context) {
    return new TailStatistics(columns(file, schema, context)).ofFile(columns);
  }

  @Override
  public List<Field> columnsOf(FileStatus file, DataType plainBytes, FormatContext context) {
    DataType row = OrcTypes.of(bare(tail(file, context)).schema());
    return row instanceof StructType struct ? struct.fields() : List.of(new Field("value", row));
  }

  @Override
  public BatchWriter create(Location file, List<Field> schema, FormatContext context) {
    return create(file, schema, List.of(), context);
  }

  @Override
  public BatchWriter create(
      Location file, List<Field> schema, List<FieldId> ids, FormatContext context) {
    return new OrcWriter(file, schema, ids, writeOptions, context.files(), null);
  }

  @Override
  public List<StoredField> storedFields(FileStatus file, FormatContext context) {
    return OrcFieldIds.within(tail(file, context).schema()).toList();
  }

  @Override
  public NumberingFormat proleptic() {
    return new OrcFormat(writeOptions, byPosition, true, true, zone);
  }

  @Override
  public FileFormat events() {
    return new OrcEvents(this);
  }

  Tail tail(FileStatus file, FormatContext context) {
    Tail tail = Tail.of(file, prolepticByDefault, context);
    return alwaysProleptic ? tail.asProleptic() : tail;
  }

  private FileColumns columns(FileStatus file, List<Field> schema, FormatContext context) {
    return new FileColumns(bare(tail(file, context)), schema, byPosition, zone);
  }

  private static Tail bare(Tail tail) {
    if (tail.holdsEvents()) {
      throw OrcFailures.unreadable(
          tail.file().location(),
          "it belongs to a transactional table, and is read only through that table",
          null);
    }
    return tail;
  }
}
