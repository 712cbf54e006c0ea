package dev.skep.formats.sequence;

import dev.skep.columns.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.sample.SampledFormat;
import dev.skep.formats.text.StreamCodec;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.util.List;
import java.util.Map;

/// RCFile: groups of rows, in which each column's cells lie together.
///
/// @param codec for the files that are written
public record RcFormat(CellSyntax cells, StreamCodec codec) implements SampledFormat {
  static final String COLUMN_COUNT = "hive.io.rcfile.column.number";

  @Override
  public List<Split> split(FileStatus file, FormatContext context) {
    return Split.cut(file, 0);
  }

  @Override
  public SampledFormat.Reader open(Split split, ReadRequest request, FormatContext context) {
    return new RcReader(cells, split, request, context);
  }

  @Override
  public BatchWriter create(Location file, List<Field> schema, FormatContext context) {
    Header header = Header.columnar(codec, Map.of(COLUMN_COUNT, Integer.toString(schema.size())));
    return new RcWriter(file, header, cells.printers(schema), context.files());
  }
}
