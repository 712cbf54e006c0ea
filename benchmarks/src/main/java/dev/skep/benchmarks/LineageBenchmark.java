package dev.skep.benchmarks;

import dev.skep.lineage.outbox.Hook;
import dev.skep.session.Session;
import dev.skep.session.SessionOptions;
import dev.skep.session.settings.LineageSettings;
import dev.skep.storage.Location;
import dev.skep.storage.local.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/// Times a small INSERT without lineage, with its graph, and with events for Atlas too.
public final class LineageBenchmark {
  private static final int WARM_ROUNDS = Integer.getInteger("warm", 600);
  private static final int ROUNDS = Integer.getInteger("rounds", 2000);

  /// The time of an INSERT grows with its table's files, which would hide that of lineage.
  private static final int ROUNDS_TO_A_TABLE = 20;

  private static final double TOLERATED_RATIO = 1.05;

  private LineageBenchmark() {}

  private enum Mode {
    NONE(Map.of(LineageSettings.GRAPH, "false", LineageSettings.HOOKS, "")),
    GRAPH(Map.of(LineageSettings.HOOKS, "")),
    ATLAS(Map.of(LineageSettings.HOOKS, Hook.ATLAS.className()));

    @SuppressWarnings("ImmutableEnumChecker") // It is made by Map.of.
    private final Map<String, String> settings;

    Mode(Map<String, String> settings) {
      this.settings = settings;
    }
  }

  public static void main(String[] arguments) throws IOException {
    Path data = Files.createDirectories(Path.of(System.getProperty("data", "data")));
    Path home = Files.createTempDirectory(data, "lineage");
    Map<Mode, Session> sessions = new EnumMap<>(Mode.class);
    Map<Mode, Double> times;
    try {
      for (Mode mode : Mode.values()) {
        sessions.put(
            mode, Session.open(SessionOptions.of(home, mode.settings), System.err::println));
      }
      times = time(sessions);
    } finally {
      sessions.values().forEach(Session::close);
      new LocalStorage().delete(Location.of(home));
    }
    double plain = Objects.requireNonNull(times.get(Mode.NONE));
    times.forEach(
        (mode, millis) ->
            System.out.printf(
                Locale.ROOT, "%-6s %7.3f ms %+6.1f%%%n", mode, millis, (millis / plain - 1) * 100));
    System.exit(Collections.max(times.values()) < plain * TOLERATED_RATIO ? 0 : 1);
  }

  /// The modes take turns in a random order, in one warehouse, so that all meet the same
  /// conditions. Two folders on one disk may differ by more than lineage takes.
  private static Map<Mode, Double> time(Map<Mode, Session> sessions) {
    String select = "SELECT id, upper(name) AS name, price * 2 AS price FROM source WHERE id > 0";
    Session any = sessions.values().iterator().next();
    any.execute("CREATE TABLE source (id INT, name STRING, price DOUBLE)").close();
    any.execute("INSERT INTO source VALUES (1, 'cod', 2.5), (2, 'ling', 4)").close();
    Map<Mode, List<Timing>> runs = new EnumMap<>(Mode.class);
    List<Map.Entry<Mode, Session>> order = new ArrayList<>(Map.copyOf(sessions).entrySet());
    for (int round = 0; round < WARM_ROUNDS + ROUNDS; round++) {
      String table = "target" + round / ROUNDS_TO_A_TABLE;
      if (round % ROUNDS_TO_A_TABLE == 0) {
        sessions.forEach(
            (mode, session) ->
                session.execute("CREATE TABLE " + table + mode + " LIKE source").close());
      }
      Collections.shuffle(order);
      for (Map.Entry<Mode, Session> turn : order) {
        Timing start = Timing.now();
        turn.getValue().execute("INSERT INTO " + table + turn.getKey() + " " + select).close();
        if (round >= WARM_ROUNDS) {
          runs.computeIfAbsent(turn.getKey(), _ -> new ArrayList<>()).add(Timing.since(start));
        }
      }
    }
    Map<Mode, Double> medians = new EnumMap<>(Mode.class);
    runs.forEach((mode, timings) -> medians.put(mode, Timing.median(timings).elapsed()));
    return medians;
  }
}
