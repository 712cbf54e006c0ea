package dev.skep.formats.sequence;

import dev.skep.columns.type.Field;
import dev.skep.formats.BatchWriter;
import dev.skep.formats.FormatContext;
import dev.skep.formats.Split;
import dev.skep.formats.record.Container;
import dev.skep.formats.record.RowPrinter;
import dev.skep.formats.text.StreamCodec;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.util.List;
import java.util.Map;

/// Hadoop's SequenceFile, with a row in each value. Keys are ignored, and written empty.
///
/// @param isText whether written values are `Text` rather than `BytesWritable`
/// @param codec for the files that are written, which are compressed by blocks
public record SequenceFiles(boolean isText, StreamCodec codec) implements Container {
  @Override
  public List<Split> split(FileStatus file, FormatContext context) {
    return Split.cut(file, 0);
  }

  @Override
  public Container.Source open(Split split, FormatContext context) {
    return new SequenceSource(split, context.files());
  }

  @Override
  public BatchWriter create(
      Location file, List<Field> schema, RowPrinter rows, FormatContext context) {
    Header header =
        new Header(isText ? Header.TEXT : Header.BYTES, codec, codec != StreamCodec.NONE, Map.of());
    return new SequenceWriter(file, header, rows, context.files());
  }

  @Override
  public String fileSuffix() {
    return "";
  }
}
