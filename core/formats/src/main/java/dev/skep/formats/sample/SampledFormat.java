package dev.skep.formats.sample;

import dev.skep.columns.type.Field;
import dev.skep.formats.FileFormat;
import dev.skep.formats.FileStatistics;
import dev.skep.formats.FormatContext;
import dev.skep.formats.ReadRequest;
import dev.skep.formats.Split;
import dev.skep.formats.SplitReader;
import dev.skep.storage.FileStatus;
import java.util.List;

/// A format that keeps no statistics, so they are estimated by reading some rows.
public interface SampledFormat extends FileFormat {
  interface Reader extends SplitReader {
    /// The share of the file's bytes that the runs so far have come from.
    double shareRead();
  }

  @Override
  Reader open(Split split, ReadRequest request, FormatContext context);

  /// Whether a few kilobytes from anywhere in the file yield rows.
  default boolean isFineGrained(FileStatus file) {
    return false;
  }

  @Override
  default FileStatistics statistics(
      FileStatus file, List<Field> schema, List<Integer> columns, FormatContext context) {
    return context
        .cache()
        .get(
            file,
            FileSample.class,
            List.of(this, schema, columns),
            () -> FileSample.take(this, file, schema, columns, context))
        .statistics();
  }
}
