package dev.skep.session.lineage;

import dev.skep.lineage.CatalogChange;
import dev.skep.lineage.Dataset;
import dev.skep.lineage.Flow;
import dev.skep.lineage.LineageEvent;
import dev.skep.metastore.Database;
import dev.skep.metastore.Documents;
import dev.skep.metastore.Documents.Part;
import dev.skep.metastore.MetastoreAddress;
import dev.skep.metastore.Table;
import dev.skep.metastore.TableName;
import dev.skep.session.command.StatementContext;
import dev.skep.session.settings.LineageSettings;
import dev.skep.session.settings.MetastoreChoice;
import dev.skep.session.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Writes one session's events as JSON. It keeps that of the tables and databases that it met last,
/// since they are most of an event and seldom change.
public final class EventWriter {
  private static final int MOST_KEPT = 256;

  private final Map<TableName, Written<Table>> tables = new HashMap<>();
  private final Map<String, Written<Database>> databases = new HashMap<>();
  private @Nullable String catalog;

  private record Written<V>(V value, Part part) {}

  /// What is known of an event before its commit.
  record Foreknown(Part started, Part statement, Part flows, Part labels) {}

  /// It is read as a [LineageEvent].
  private record Event(
      String id,
      String user,
      Part started,
      Instant committed,
      long transaction,
      Part statement,
      List<CatalogChange> changes,
      Part flows,
      List<Part> tables,
      List<Part> databases,
      Part labels) {}

  synchronized Foreknown foreknown(StatementContext context, String statement, List<Flow> flows) {
    Settings settings = context.settings();
    return new Foreknown(
        Part.of(context.activity().started()),
        Part.of(Redaction.statement(statement, settings.doubleQuotes())),
        Part.of(flows),
        Part.of(
            new LineageEvent.Labels(
                catalog(context),
                settings.get(LineageSettings.JOB_NAMESPACE),
                settings.get(LineageSettings.JOB_NAME))));
  }

  /// @param known of the same flows
  synchronized String write(StatementContext context, Foreknown known, Effects effects) {
    Set<TableName> tableNames = new LinkedHashSet<>();
    Set<String> databaseNames = new LinkedHashSet<>();
    for (CatalogChange change : effects.changes()) {
      change.survivor().ifPresent(tableNames::add);
      if (change instanceof CatalogChange.DatabaseSaved(String name)) {
        databaseNames.add(name);
      }
    }
    for (Dataset dataset : effects.flows().stream().flatMap(Flow::datasets).toList()) {
      if (dataset instanceof Dataset.OfTable(TableName name)) {
        tableNames.add(name);
      }
    }
    tableNames.forEach(table -> databaseNames.add(table.database()));
    return Documents.write(
        new Event(
            context.activity().id(),
            context.session().user(),
            known.started(),
            Instant.now(),
            context.contention().pendingTransaction(),
            known.statement(),
            effects.changes(),
            known.flows(),
            parts(tableNames, effects::table, tables, Redaction::of),
            parts(databaseNames, effects::database, databases, Redaction::of),
            known.labels()));
  }

  private static <K, V> List<Part> parts(
      Collection<K> keys,
      Function<K, Optional<V>> find,
      Map<K, Written<V>> known,
      UnaryOperator<V> shown) {
    if (known.size() > MOST_KEPT) {
      known.clear();
    }
    List<Part> parts = new ArrayList<>();
    for (K key : keys) {
      if (find.apply(key).orElse(null) instanceof V value) {
        Written<V> last = known.get(key);
        Part part =
            last != null && last.value().equals(value) ? last.part() : Part.of(shown.apply(value));
        // The very same object is quick to compare.
        known.put(key, new Written<>(value, part));
        parts.add(part);
      }
    }
    return parts;
  }

  /// As in Spark's events, a catalog goes by the address of its service, or else by its warehouse.
  private String catalog(StatementContext context) {
    if (catalog == null) {
      catalog =
          MetastoreChoice.of(context.session().initialSettings(), context.warehouse().folder())
                      .address()
                  instanceof MetastoreAddress.Remote remote
              ? remote.uris().split(",", 2)[0].strip().replaceFirst("^thrift:", "hive:")
              : Redaction.path(context.tables().warehouse()).toString();
    }
    return catalog;
  }
}
