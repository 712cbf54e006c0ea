package dev.skep.session.transfer;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.formats.FileFormat;
import dev.skep.hiveql.tree.Transfer;
import dev.skep.metastore.StorageFormat;
import dev.skep.metastore.Table;
import dev.skep.session.command.StatementContext;
import dev.skep.storage.FileStatus;
import dev.skep.tables.format.FileFormats;
import dev.skep.tables.format.StoredAs;
import org.jspecify.annotations.Nullable;

/// Finds out what a file that is to be loaded really holds.
///
/// @param declared the statement's own word on that
record LoadCheck(
    TableDestination destination,
    Transfer.@Nullable LoadFormat declared,
    StatementContext context) {
  /// How to read the file: the table's own format if the file is in it. Refuses a file whose
  /// meaning is not certain.
  FileFormat formatOf(FileStatus file) {
    StorageFormat stored = destination.storage().format();
    Table table = destination.table();
    if (declared != null) {
      StorageFormat format =
          new StorageFormat(
              declared.serde(), declared.inputFormat(), null, stored.serdeParameters(), null);
      return FileFormats.of(format, table.parameters(), context.functions());
    }
    FileFormat own = destination.format();
    if (file.length() == 0) {
      return own;
    }
    StoredAs expected = StoredAs.readBy(stored.inputFormat()).orElseThrow();
    StoredAs actual = StoredAs.of(file, context.formats().files());
    if (actual != expected) {
      throw new SkepException(
          ErrorCode.BAD_FILE,
          "%s is %s, but %s is stored as %s; load it into a table of its own format, then INSERT from there"
              .formatted(file.location(), actual, table.name(), expected));
    }
    return own;
  }
}
