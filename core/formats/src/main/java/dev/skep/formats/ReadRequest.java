package dev.skep.formats;

import dev.skep.columns.type.Field;
import java.util.List;

/// What a scan wants from a file.
///
/// @param schema all data columns as the table declares them; values come in these types, whatever
///   the file holds, and a column that the file lacks is NULL
/// @param columns the positions in `schema` that may be read, each once; [#ROW_OFFSET] may be among
///   them
public record ReadRequest(List<Field> schema, List<Integer> columns, StatisticsFilter filter) {
  /// Stands for a BIGINT column with the byte offset of the row's line or block in its file.
  public static final int ROW_OFFSET = -1;
}
