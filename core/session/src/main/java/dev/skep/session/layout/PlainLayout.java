package dev.skep.session.layout;

import dev.skep.engine.plan.ScanSource;
import dev.skep.metastore.Table;
import dev.skep.planner.logical.TableSource;
import dev.skep.session.catalog.StoredSource;
import dev.skep.session.command.StatementContext;
import dev.skep.session.transfer.FolderWriter;

/// Folders in which every file holds rows of the table.
record PlainLayout() implements TableLayout {
  @Override
  public boolean holds(Table table) {
    return true;
  }

  @Override
  public TableSource source(Table table, StatementContext context) {
    return new StoredSource(table, context);
  }

  @Override
  public TableWriter writer(WriteRequest request, StatementContext context) {

    return new FolderWriter(request, context);
  }

  /// Other programs may change the files without a word to the metastore, so they are listed.
  @Override
  public String version(Table table, StatementContext context) {
    TableSource source = source(table, context);
    RowsVersion version = new RowsVersion(table, context);
    for (ScanSource.FileGroup group : source.allFiles().groups()) {
      group.files().forEach(version::add);
    }
    return version.text();
  }

  @Override
  public boolean recordsAllWrites() {
    return false;
  }
}
