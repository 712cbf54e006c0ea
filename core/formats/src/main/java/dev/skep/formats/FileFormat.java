package dev.skep.formats;

import dev.skep.columns.type.Field;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;

/// A way to keep rows in files, with all the options that it needs. Implementations are records,
/// part of the plan.
public interface FileFormat extends Serializable {
  /// Cuts a file into parts that can be read side by side, in file order. A file with no rows may
  /// have none.
  List<Split> split(FileStatus file, FormatContext context);

  /// Opens a part, skipping whatever stretches of it the request's filter rules out.
  SplitReader open(Split split, ReadRequest request, FormatContext context);

  /// Ways to [#open] up to `most` pieces of a part, in order, that can be read side by side. Each
  /// is used at most once. Pieces cost a little more than the whole.
  default List<Supplier<SplitReader>> divide(
      Split split, ReadRequest request, FormatContext context, int most) {
    return List.of(() -> open(split, request, context));
  }

  /// The bytes that [#open] is likely to read, each range from front to back, so that those of a
  /// remote file can be fetched beforehand. It is only a hint.
  default List<ByteRange> ranges(Split split, ReadRequest request, FormatContext context) {
    return split.recordRanges();
  }

  /// What a footer or a small sample says about the file, for the given columns of `schema`.
  FileStatistics statistics(
      FileStatus file, List<Field> schema, List<Integer> columns, FormatContext context);

  BatchWriter create(Location file, List<Field> schema, FormatContext context);

  /// Whether reading some of the columns costs only their share.
  default boolean isColumnar() {
    return false;
  }

  /// Whether a struct's field may be asked for as VOID, which spares reading it.
  default boolean skipsVoidFields() {
    return false;
  }

  /// How many tasks may write one folder, if the format keeps their numbers in its rows.
  default int mostWriters() {
    return Integer.MAX_VALUE;
  }

  /// What the names of written files must end with, such as `.gz`.
  default String fileSuffix() {
    return "";
  }
}
