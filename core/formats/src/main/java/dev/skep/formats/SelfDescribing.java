package dev.skep.formats;

import dev.skep.columns.type.DataType;
import dev.skep.columns.type.Field;
import dev.skep.storage.FileStatus;
import java.util.List;

/// A format whose files state their own columns.
public interface SelfDescribing {
  /// @param plainBytes the type to give bytes that may or may not be text
  List<Field> columnsOf(FileStatus file, DataType plainBytes, FormatContext context);
}
