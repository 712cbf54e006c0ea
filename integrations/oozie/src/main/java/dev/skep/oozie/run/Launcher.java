package dev.skep.oozie.run;

import dev.skep.columns.error.SkepException;
import dev.skep.oozie.action.Action;
import dev.skep.oozie.expression.BasicFunctions;
import dev.skep.oozie.expression.WorkflowFunctions;
import dev.skep.session.settings.SettingTable;
import dev.skep.storage.Location;
import dev.skep.storage.Storage;
import dev.skep.thrift.hiveserver.HiveConnection;
import dev.skep.thrift.hiveserver.HiveStatement;
import dev.skep.thrift.hiveserver.HiveUrl;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Runs a `hive`, `hive2` or `shell` action as Oozie's launcher does: it brings the action's files
/// into a folder of its own, does the `prepare`, and starts a process there.
record Launcher(Attempt attempt) {
  /// Each uses all the cores, so more at once would only take memory.
  private static final int MAX_ENGINES = 4;

  private static final Semaphore ENGINES = new Semaphore(MAX_ENGINES, true);

  private interface Start {
    /// @param prepare must have run before the action does anything
    void in(WorkFolder work, Runnable prepare) throws IOException;
  }

  void run(Action.Hive hive) {
    ENGINES.acquireUninterruptibly();
    try {
      launch(
          hive.launch(),
          Optional::empty,
          (work, prepare) ->
              runScript(
                  hive.script(),
                  settingsOf(hive, work),
                  Math.min(attempt.width(), MAX_ENGINES),
                  work,
                  prepare));
    } finally {
      ENGINES.release();
    }
  }

  /// In Oozie, the jars among an action's files are on Hive's class path.
  private List<String> settingsOf(Action.Hive hive, WorkFolder work) {
    Map<String, String> settings = new LinkedHashMap<>(hive.launch().settings());
    if (!work.jars().isEmpty()) {
      Stream<String> named =
          attempt.site().settings(settings).find(SettingTable.AUXILIARY_JARS).stream();
      settings.put(
          SettingTable.AUXILIARY_JARS,
          Stream.concat(named, work.jars().stream().map(jar -> Location.of(jar).toString()))
              .collect(Collectors.joining(",")));
    }
    List<String> arguments = new ArrayList<>();
    settings.forEach(
        (key, value) -> Collections.addAll(arguments, "--hiveconf", key + "=" + value));
    return arguments;
  }

  /// As in Oozie, the action's settings do not go to the server.
  void run(Action.Hive2 hive2) {
    List<String> arguments = new ArrayList<>(List.of("beeline", "-u", hive2.url()));
    HiveUrl url = HiveUrl.parse(hive2.url());
    if (url.option(HiveUrl.USER).isEmpty() && !hive2.script().arguments().contains("-n")) {
      Collections.addAll(arguments, "-n", attempt.job().user());
    }
    if (!hive2.password().isEmpty()) {
      Collections.addAll(arguments, "-p", hive2.password());
    }
    launch(
        hive2.launch(),
        () -> warehouseOf(url, hive2.password()),
        (work, prepare) ->
            runScript(hive2.script(), arguments, url.isEmbedded() ? 1 : 0, work, prepare));
  }

  /// Only the server knows where its warehouse is. If it does not tell, the other guards remain.
  private Optional<Location> warehouseOf(HiveUrl url, String password) {
    if (url.isEmbedded()) {
      return Optional.empty();
    }
    Map<String, String> login = new HashMap<>();
    login.put(HiveUrl.USER, url.options().getOrDefault(HiveUrl.USER, attempt.job().user()));
    if (!password.isEmpty()) {
      login.put(HiveUrl.PASSWORD, password);
    }
    try (HiveConnection server = HiveConnection.open(url.with(login, Map.of(), Map.of()));
        HiveStatement description = server.execute("DESCRIBE DATABASE default", _ -> {})) {
      return Optional.ofNullable(description.next())
          .filter(row -> row.size() > 2)
          .map(row -> Location.parse(String.valueOf(row.get(2))));
    } catch (SQLException | SkepException failure) {
      attempt.note("The server did not tell where its warehouse is: " + failure.getMessage());
      return Optional.empty();
    }
  }

  /// The arguments go through a pipe, since every user of the machine can read a command line. The
  /// process waits for them, so it starts while the `prepare` is done.
  private void runScript(
      Action.HiveScript script, List<String> first, int sharers, WorkFolder work, Runnable prepare)
      throws IOException {
    Path _ = work.write(script.name(), script.text());
    List<String> arguments = new ArrayList<>(first);
    Collections.addAll(arguments, "-f", script.name());
    arguments.addAll(script.arguments());
    List<String> command = new ArrayList<>(attempt.site().command().words(sharers));
    Collections.addAll(command, "--piped-arguments", String.valueOf(arguments.size()));
    ActionProcess.run(
        attempt,
        command,
        attempt.site().environment(),
        () -> {
          prepare.run();
          return String.join("\0", arguments) + "\0";
        },
        false);
  }

  void run(Action.Shell shell) {
    launch(
        shell.launch(),
        Optional::empty,
        (work, prepare) -> {
          prepare.run();
          Map<String, String> environment = new HashMap<>(attempt.site().environment());
          String path = environment.getOrDefault("PATH", "");
          environment.putAll(shell.environment());
          environment.put(
              "PATH",
              Stream.of(".", shell.environment().getOrDefault("PATH", ""), path)
                  .filter(part -> !part.isEmpty())
                  .collect(Collectors.joining(":")));
          String settings = BasicFunctions.toConfigurationStr(shell.launch().settings());
          environment.put("OOZIE_ACTION_CONF_XML", work.write(".action.xml", settings).toString());
          ActionProcess.run(
              attempt, shell.command(), environment, () -> "", shell.capturesOutput());
        });
    if (attempt.folder().output().toFile().length() > WorkflowFunctions.MAX_OUTPUT_BYTES) {
      throw new ActionFailure(
          ActionFailure.LAUNCHER,
          "The action printed more than the %,d bytes that capture-output takes"
              .formatted(WorkflowFunctions.MAX_OUTPUT_BYTES));
    }
  }

  private void launch(Action.Launch launch, Supplier<Optional<Location>> warehouse, Start start) {
    Storage storage = attempt.site().storage(launch.settings());
    try (WorkFolder work = new WorkFolder(attempt.folder().work(), storage)) {
      for (Action.Attachment attachment : launch.attachments()) {
        work.add(attachment);
      }
      requireNoStop();
      start.in(
          work,
          () -> {
            new FileCommands(attempt, launch.settings(), warehouse).prepare(launch.prepare());
            requireNoStop();
          });
    } catch (IOException failure) {
      throw new ActionFailure(ActionFailure.LAUNCHER, "Cannot start the action: " + failure);
    }
  }

  private void requireNoStop() {
    if (attempt.stop().isRequested()) {
      throw new ActionFailure("", "The run has ended");
    }
  }
}
