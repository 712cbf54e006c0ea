package dev.skep.session.lineage;

import dev.skep.lineage.Flow;
import dev.skep.lineage.derive.QueryLineage;
import dev.skep.lineage.graph.GraphEditor;
import dev.skep.lineage.outbox.Hook;
import dev.skep.lineage.outbox.HookSettings;
import dev.skep.metastore.Edit;
import dev.skep.planner.logical.BoundQuery;
import dev.skep.session.command.StatementContext;
import dev.skep.session.settings.LineageSettings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Turns a commit's effects into the edits that keep them: in the graph, and in the outbox of each
/// hook that is on.
final class LineageRecorder {
  private final StatementContext context;
  private final String statement;
  private final boolean keepsGraph;
  private final List<Hook> hooks;

  /// Null if no hook is on.
  private final @Nullable HookSettings receivers;

  private List<Flow> foreseen = List.of();
  private EventWriter.@Nullable Foreknown known;

  /// @param statement empty if the effects only repeat what the catalog holds
  LineageRecorder(StatementContext context, String statement) {
    this.context = context;
    this.statement = statement;
    keepsGraph = context.settings().isEnabled(LineageSettings.GRAPH);
    hooks = LineageSettings.hooks(context.settings());
    receivers = hooks.isEmpty() ? null : Outboxes.settings(context.session());
  }

  boolean isWanted() {
    return keepsGraph || !hooks.isEmpty();
  }

  /// Does early what it can for a commit of these flows.
  void prepare(List<Flow> flows) {
    if (!hooks.isEmpty()) {
      String _ = event(new Effects(context.snapshot().catalog(), List.of(), List.of(), flows));
    }
  }

  private String event(Effects effects) {
    EventWriter events = context.session().events();
    if (known == null || !foreseen.equals(effects.flows())) {
      foreseen = effects.flows();
      known = events.foreknown(context, statement, foreseen);
    }
    return events.write(context, known, effects);
  }

  /// @param queries those of the flows
  List<Edit> edits(Effects effects, List<BoundQuery> queries) {
    List<Edit> edits = new ArrayList<>();
    if (!effects.isEmpty()) {
      graphEdit(effects, queries).ifPresent(edits::add);
      edits.addAll(posts(effects));
    }
    return edits;
  }

  /// A view that another engine made enters the graph when a write first reads it.
  private Optional<Edit> graphEdit(Effects effects, List<BoundQuery> queries) {
    if (!keepsGraph) {
      return Optional.empty();
    }
    GraphEditor graph = new GraphEditor(effects.before(), context.session().user(), Instant.now());
    effects.changes().forEach(graph::apply);
    effects.flows().forEach(graph::add);

    for (BoundQuery query : queries) {
      QueryLineage.PERMANENT
          .viewsIn(query, view -> !graph.knows(view) && !readsTemporaryTable())
          .forEach(graph::add);
    }
    return graph.edit();
  }

  /// Then a view may mean something else than it does to others.
  private boolean readsTemporaryTable() {
    return context.names().mentioned().stream().anyMatch(context.catalog()::isTemporary);
  }

  private List<Edit> posts(Effects effects) {
    if (hooks.isEmpty()) {
      return List.of();
    }
    String document = event(effects);
    return hooks.stream().<Edit>map(hook -> new Edit.Post(hook.outbox(), document)).toList();
  }

  /// When the statement ends, since its transaction is committed by then.
  void wakeCouriers() {
    for (Hook hook : hooks) {

      context.onEnd(
          () -> context.warehouse().couriers().wake(hook, Objects.requireNonNull(receivers)));
    }
  }
}
