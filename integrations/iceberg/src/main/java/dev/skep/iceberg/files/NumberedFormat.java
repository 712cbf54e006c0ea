package dev.skep.iceberg.files;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.columns.type.Field;
import dev.skep.columns.type.Primitive;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.ByteRange;
import dev.skep.formats.ColumnStatistics;
import dev.skep.formats.CountingReader;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.LiveRows;
import dev.skep.formats.MetadataCache;
import dev.skep.formats.NumberingFormat;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.formats.avro.AvroFormat;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/// One file of an Iceberg table, read by the ids of its fields.
///
/// @param members one for each column of the schema that it is read with
/// @param fallbacks by id, the values of columns that the file lacks; any other is NULL
/// @param path the file as the table's metadata spells it, which is how deletions name it
public record NumberedFormat(
    NumberingFormat plain,
    List<Member> members,
    Map<Integer, Object> fallbacks,
    String path,
    List<Deletes> deletes)
    implements FileFormat {
  /// The hidden columns, in the order of [ReadRequest#layoutColumn].
  public static final List<Field> COLUMNS =
      List.of(
          new Field("file__path", Primitive.STRING), new Field("row__position", Primitive.BIGINT));

  static final int PATH = ReadRequest.layoutColumn(0);
  static final int POSITION = ReadRequest.layoutColumn(1);

  private record Names(StoredNames stored, long retainedBytes) implements MetadataCache.Entry {}

  /// Avro's rows can be counted only from the start of their file.
  @Override
  public List<Split> split(FileStatus file, FormatContext context) {
    return plain instanceof AvroFormat ? List.of(Split.whole(file)) : plain.split(file, context);
  }

  @Override
  public SplitReader open(Split split, ReadRequest request, FormatContext context) {
    RoaringBitmap deleted = Deletes.of(this, split, context);
    CountingReader reader = openWhole(split, request, context);
    return deleted.isEmpty() ? reader : new LiveRows(reader, new Survivors(reader, deleted));
  }

  /// With the rows that have been deleted.
  CountingReader openWhole(Split split, ReadRequest request, FormatContext context) {
    StoredNames names = names(split.file(), context);
    ReadRequest stored = stored(request, names);
    return new NumberedReader(
        (CountingReader) plain.open(split, stored, context), stored.columns(), request, this);
  }

  @Override
  public List<ByteRange> ranges(Split split, ReadRequest request, FormatContext context) {
    return plain.ranges(split, stored(request, names(split.file(), context)), context);
  }

  @Override
  public FileStatistics statistics(
      FileStatus file, List<Field> schema, List<Integer> columns, FormatContext context) {
    StoredNames names = names(file, context);
    FileStatistics stored = plain.statistics(file, names.fields(members, schema), columns, context);
    return new FileStatistics(
        stored.rows(),
        IntStream.range(0, columns.size())
            .mapToObj(
                i -> statistics(members.get(columns.get(i)), names, () -> stored.columns().get(i)))
            .toList());
  }

  private ColumnStatistics statistics(
      Member column, StoredNames names, Supplier<ColumnStatistics> stored) {
    if (names.of(column).isPresent()) {
      return TextForms.concern(column) ? ColumnStatistics.UNKNOWN : stored.get();
    }
    Object value = fallbacks.get(column.id());
    return value == null || value instanceof Double
        ? ColumnStatistics.UNKNOWN
        : new ColumnStatistics(value, value, OptionalLong.of(0), OptionalLong.of(1));
  }

  @Override
  public boolean isColumnar() {
    return plain.isColumnar();
  }

  @Override
  public boolean skipsVoidFields() {
    return plain.skipsVoidFields() && members.stream().noneMatch(TextForms::concern);
  }

  @Override
  public BatchWriter create(Location file, List<Field> schema, FormatContext context) {
    throw new UnsupportedOperationException("New rows are written as NewFiles");
  }

  /// The requested columns that the file has, in their order.
  private ReadRequest stored(ReadRequest request, StoredNames names) {
    return new ReadRequest(
        names.fields(members, request.schema()),
        request.columns().stream()
            .filter(
                column ->
                    column == ReadRequest.ROW_OFFSET
                        || (column >= 0 && names.of(members.get(column)).isPresent()))
            .toList(),
        known ->
            request
                .filter()
                .mayMatch(
                    column -> statistics(members.get(column), names, () -> known.apply(column))));
  }

  private StoredNames names(FileStatus file, FormatContext context) {
    StoredNames names =
        context
            .cache()
            .get(
                file,
                Names.class,
                "",
                () -> {
                  List<NumberingFormat.StoredField> fields = plain.storedFields(file, context);
                  return new Names(new StoredNames(fields), 200L * fields.size());
                })
            .stored();
    if (!names.hasIds() && members.stream().allMatch(member -> member.aliases().isEmpty())) {
      throw new SkepException(
          ErrorCode.BAD_FILE,
          "%s has no field ids, and its Iceberg table does not say which names stand for them; set the table's property schema.name-mapping.default"
              .formatted(file.location()));
    }
    return names;
  }
}
