package dev.skep.session.lineage;

import dev.skep.lineage.Ancestry;
import dev.skep.lineage.CatalogChange;
import dev.skep.lineage.ColumnLineage;
import dev.skep.lineage.Dataset;
import dev.skep.lineage.Flow;
import dev.skep.lineage.Provenance;
import dev.skep.lineage.SourceColumn;
import dev.skep.lineage.derive.QueryLineage;
import dev.skep.metastore.Column;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.session.command.StatementContext;
import dev.skep.storage.Location;
import dev.skep.tables.Change;
import dev.skep.tables.Tables;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One statement's lineage. Its command says what flows where, and that is recorded within the
/// commit that writes the flow's output, so a statement that takes no effect leaves none.
public final class StatementLineage {
  private final StatementContext context;
  private final List<Intended> intended = new ArrayList<>();
  private final Set<CatalogChange> stated = new LinkedHashSet<>();
  private String text = "";
  private @Nullable LineageRecorder recorder;
  private Runnable afterCommit = () -> {};

  /// A flow that is derived only if it is recorded, and then once.
  private static final class Intended {
    private final Flow.Kind kind;
    private final Dataset output;
    private final Supplier<Ancestry> ancestry;
    private final @Nullable BoundQuery query;
    private @Nullable Flow flow;

    /// @param query null if whole files flow
    Intended(
        Flow.Kind kind, Dataset output, Supplier<Ancestry> ancestry, @Nullable BoundQuery query) {
      this.kind = kind;
      this.output = output;
      this.ancestry = ancestry;
      this.query = query;
    }

    Flow flow() {
      if (flow == null) {
        flow = new Flow(kind, output, ancestry.get());
      }
      return flow;
    }
  }

  public StatementLineage(StatementContext context) {
    this.context = context;
  }

  /// Forgets what an earlier run of the statement said.
  ///
  /// @param text with its variables replaced
  public void begin(String text) {
    intended.clear();
    stated.clear();
    this.text = text;
    recorder = null;
  }

  /// @param rows whose columns have the names of the table's
  public void writes(Flow.Kind kind, TableName table, BoundQuery rows) {
    writes(kind, table, rows, rows.names());
  }

  /// @param columns of the table, one for each of the query's
  public void writes(Flow.Kind kind, TableName table, BoundQuery rows, List<String> columns) {
    writes(kind, new Dataset.OfTable(table), rows, columns);
  }

  public void overwrites(Location folder, BoundQuery rows, List<String> columns) {
    writes(Flow.Kind.OVERWRITE, Redaction.path(folder), rows, columns);
  }

  private void writes(Flow.Kind kind, Dataset output, BoundQuery rows, List<String> columns) {
    intended.add(new Intended(kind, output, () -> queries().of(rows, columns), rows));
  }

  /// For UPDATE, DELETE and MERGE. A column that keeps its values is left out.
  ///
  /// @param rows whose columns are those of the table, or none
  public void modifies(Flow.Kind kind, TableName table, BoundQuery rows) {
    Predicate<ColumnLineage> isKept =
        column -> column.equals(ColumnLineage.copyOf(new SourceColumn(table, column.name())));
    Supplier<Ancestry> ancestry =
        () -> queries().of(rows, rows.names()).mapColumns(all -> all.filter(isKept.negate()));
    intended.add(new Intended(kind, new Dataset.OfTable(table), ancestry, rows));
  }

  /// For files that come in as they are.
  public void takes(Flow.Kind kind, Location files, TableName table) {
    Ancestry ancestry = Ancestry.of(Provenance.of(Redaction.path(files)));
    intended.add(new Intended(kind, new Dataset.OfTable(table), () -> ancestry, null));
  }

  public void exports(Table table, Location folder) {
    copies(Flow.Kind.EXPORT, table, Redaction.path(folder));
  }

  /// It may be said again when the change is described again.
  public void exchanges(Table source, TableName target) {
    intended.clear();
    copies(Flow.Kind.EXCHANGE, source, new Dataset.OfTable(target));
  }

  private void copies(Flow.Kind kind, Table source, Dataset output) {
    Provenance copy = Provenance.copyOf(source.name(), Column.names(source.columns()));
    Supplier<Ancestry> ancestry = () -> temporary().find(source.name()).orElse(Ancestry.of(copy));
    intended.add(new Intended(kind, output, ancestry, null));
  }

  public void renamesColumn(TableName table, String from, String to) {
    if (!from.equals(to)) {
      stated.add(new CatalogChange.ColumnRenamed(table, from, to));
    }
  }

  /// Does much of the work of [#record] while the statement would only wait for its rows.
  public void prepare() {
    try {
      if (recorder().isWanted()) {
        recorder().prepare(intended.stream().map(Intended::flow).toList());
      }
    } catch (RuntimeException _) {
      // The commit meets the same failure, and warns of it.
    }
  }

  /// Adds to a change that has been described what lineage has to say of it. Whatever goes wrong
  /// with that is only a warning.
  ///
  /// @param tables the store that commits it
  public void record(Change change, Tables tables) {
    afterCommit = () -> {};
    boolean isPermanent = tables.sharesCatalogWith(context.tables());
    LineageRecorder recorder = recorder();
    if (isPermanent && !recorder.isWanted()) {
      return;
    }
    try {
      List<Intended> own =
          intended.stream().filter(each -> isWritten(each.output, change, isPermanent)).toList();
      Effects effects =
          Effects.of(change, List.copyOf(stated), own.stream().map(Intended::flow).toList());
      if (isPermanent) {
        List<BoundQuery> read =
            own.stream().flatMap(each -> Stream.ofNullable(each.query)).toList();
        recorder.edits(effects, read).forEach(change::edit);
      }
      afterCommit =
          () -> {
            intended.removeAll(own);
            if (isPermanent) {
              recorder.wakeCouriers();
            } else {
              temporary().apply(effects);
            }
          };
    } catch (RuntimeException failure) {
      afterCommit =
          () ->
              context.warn(
                  "The statement's lineage was not recorded. "
                      + context.warehouse().report(failure).detail());
    }
  }

  /// Says that the change that was last recorded has taken effect.
  public void committed() {
    afterCommit.run();
    afterCommit = () -> {};
  }

  private static boolean isWritten(Dataset output, Change change, boolean isPermanent) {
    return switch (output) {
      case Dataset.OfTable table -> change.tables().contains(table.name());
      case Dataset.OfPath _ -> isPermanent;
    };
  }

  private LineageRecorder recorder() {
    if (recorder == null) {
      recorder = new LineageRecorder(context, text);
    }
    return recorder;
  }

  private QueryLineage queries() {
    return new QueryLineage(temporary()::find);
  }

  private TemporaryLineage temporary() {
    return context.session().temporaryLineage();
  }
}
