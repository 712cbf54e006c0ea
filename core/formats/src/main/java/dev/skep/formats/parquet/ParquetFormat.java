package dev.skep.formats.parquet;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.ByteRange;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.NumberingFormat;
import dev.skep.formats.NumberingFormat.FieldId;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.SelfDescribing;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.parquet.encoding.Compression;
import dev.skep.formats.parquet.footer.Footer;
import dev.skep.formats.parquet.footer.RowGroup;
import dev.skep.formats.parquet.footer.SchemaNode;
import dev.skep.formats.parquet.footer.TimeRules;
import dev.skep.formats.parquet.read.ColumnMatcher;
import dev.skep.formats.parquet.read.FooterStatistics;
import dev.skep.formats.parquet.read.ParquetSplitReader;
import dev.skep.formats.parquet.read.SchemaInference;
import dev.skep.formats.parquet.write.ParquetWriter;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Supplier;

/// Apache Parquet.
///
/// @param compression for the files that are written
/// @param byPosition whether columns are found by position instead of by name
/// @param zone in which instants are shown as timestamps when the file names no zone of its own
/// @param assumed for files that do not say how they keep times
public record ParquetFormat(
    Compression compression, boolean byPosition, ZoneId zone, TimeRules.Assumed assumed)
    implements NumberingFormat, SelfDescribing {
  /// Row groups are combined until a split has this many rows or bytes.
  private static final long SPLIT_ROWS = 64 << 10;

  private static final long SPLIT_BYTES = 8 << 20;

  /// @param properties those of the table and its SerDe, over the session's settings
  public static ParquetFormat of(Map<String, String> properties, ZoneId zone) {
    return new ParquetFormat(
        Compression.named(properties.getOrDefault("parquet.compression", "snappy")),
        Boolean.parseBoolean(properties.get("parquet.column.index.access")),
        zone,
        TimeRules.Assumed.of(properties));
  }

  @Override
  public List<Split> split(FileStatus file, FormatContext context) {
    List<RowGroup> groups = Footer.of(file, assumed, context).rowGroups();
    List<Split> splits = new ArrayList<>();
    long start = 0;
    long rows = 0;
    long previous = -1;
    for (RowGroup group : groups) {
      boolean full = rows >= SPLIT_ROWS || (rows > 0 && group.start() - start >= SPLIT_BYTES);
      if (full && group.start() > previous) {
        splits.add(new Split(file, start, group.start() - start));
        start = group.start();
        rows = 0;
      }
      rows += group.rows();
      previous = group.start();
    }
    if (rows > 0) {
      splits.add(new Split(file, start, file.length() - start));
    }
    return splits;
  }

  @Override
  public List<ByteRange> ranges(Split split, ReadRequest request, FormatContext context) {
    return ParquetSplitReader.ranges(
        split, request, columns(split.file(), request.schema(), context));
  }

  @Override
  public SplitReader open(Split split, ReadRequest request, FormatContext context) {
    return new ParquetSplitReader(
        split, request, columns(split.file(), request.schema(), context), context);
  }

  @Override
  public List<Supplier<SplitReader>> divide(
      Split split, ReadRequest request, FormatContext context, int most) {
    return ParquetSplitReader.divide(
        split, request, () -> columns(split.file(), request.schema(), context), context, most);
  }

  @Override
  public boolean isColumnar() {
    return true;
  }

  @Override
  public FileStatistics statistics(
      FileStatus file, List<Field> schema, List<Integer> columns, FormatContext context) {
    return FooterStatistics.ofFile(columns(file, schema, context), columns, context);
  }

  @Override
  public List<Field> columnsOf(FileStatus file, DataType plainBytes, FormatContext context) {
    return new SchemaInference(Footer.of(file, assumed, context), plainBytes).columns();
  }

  @Override
  public boolean skipsVoidFields() {
    return true;
  }

  @Override
  public BatchWriter create(Location file, List<Field> schema, FormatContext context) {
    return create(file, schema, List.of(), context);
  }

  @Override
  public BatchWriter create(
      Location file, List<Field> schema, List<FieldId> ids, FormatContext context) {
    return new ParquetWriter(file, schema, ids, compression, context.files());
  }

  @Override
  public List<StoredField> storedFields(FileStatus file, FormatContext context) {
    return Footer.of(file, assumed, context)
        .root()
        .descendants()
        .map(SchemaNode::element)
        .map(
            field ->
                new StoredField(
                    Objects.requireNonNull(field.getName()),
                    field.isSetField_id()
                        ? OptionalInt.of(field.getField_id())
                        : OptionalInt.empty()))
        .toList();
  }

  @Override
  public NumberingFormat proleptic() {
    return new ParquetFormat(compression, byPosition, zone, new TimeRules.Assumed(true, false));
  }

  private ColumnMatcher columns(FileStatus file, List<Field> schema, FormatContext context) {
    return new ColumnMatcher(Footer.of(file, assumed, context), schema, this);
  }
}
