package dev.skep.cli;

import dev.skep.columns.error.SkepException;
import dev.skep.oozie.Request;
import dev.skep.oozie.Site;
import dev.skep.oozie.Workflows;
import dev.skep.oozie.history.Run;
import dev.skep.oozie.history.RunHistory;
import dev.skep.oozie.run.Stop;
import dev.skep.session.SessionOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/// `skep workflow`. What is asked for goes to standard output, and a run's events to standard
/// error.
@Command(
    name = "skep workflow",
    sortOptions = false,
    separator = " ",
    customSynopsis = {
      "skep workflow run [FOLDER] [--dry-run] [--config FILE] [-DNAME=VALUE]...",
      "       skep workflow validate [FOLDER] [--config FILE] [-DNAME=VALUE]...",
      "       skep workflow rerun RUN [--config FILE] [-DNAME=VALUE]...",
      "       skep workflow status [RUN]",
      "       skep workflow log RUN [NODE]"
    },
    description = {
      "Runs Oozie workflows without Oozie, and keeps their history in $SKEP_DATA (default ~/skep-data).",
      "The exit status is 0 for success, 1 if the workflow was killed or failed, and 2 if nothing ran.",
      ""
    })
final class WorkflowTask implements Task {
  private static final int NOTHING_RAN = 2;

  @Parameters(hidden = true)
  List<String> words = new ArrayList<>();

  @Option(
      names = {"--config", "-config"},
      paramLabel = "FILE",
      description = "The job's properties; default FOLDER/job.properties.")
  String propertiesFile = "";

  @Option(names = "-D", paramLabel = "NAME=VALUE", description = "Set a property.")
  List<String> properties = new ArrayList<>();

  @Option(
      names = {"--dry-run", "-dryrun"},
      description = "Print the resolved actions, and run nothing.")
  boolean isDry;

  @Option(
      names = {"-H", "-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  private final Path dataFolder = SessionOptions.defaultDataFolder();
  private volatile boolean hasBegun;

  @Override
  public boolean run(CommandLine parser) {
    String verb = word(0);
    boolean fits =
        switch (verb) {
          case "run", "validate" -> words.size() <= 2;
          case "rerun" -> words.size() == 2 && !isDry;
          case "status" -> words.size() <= 2;
          case "log", "logs" -> words.size() == 2 || words.size() == 3;
          default -> false;
        };
    if (!fits) {
      throw new ParameterException(
          parser, "Say run [FOLDER], validate [FOLDER], rerun RUN, status [RUN] or log RUN [NODE]");
    }
    try {
      return carryOut(
          verb, new Request(word(1), propertiesFile, Task.pairs(parser, properties, "")));
    } catch (SkepException failure) {
      System.err.println(failure.detail());
      return false;
    }
  }

  @Override
  public int statusOfFailure() {
    return hasBegun ? 1 : NOTHING_RAN;
  }

  private boolean carryOut(String verb, Request request) {
    RunPrinter printer = new RunPrinter(new RunHistory(dataFolder), System.out);
    try (Site site = new Site(dataFolder, System.getenv(), OwnCommand::words)) {
      Workflows workflows = new Workflows(site);
      switch (verb) {
        case "status" -> printer.printStatus(word(1));
        case "log", "logs" -> printer.printLogs(word(1), word(2));
        case "rerun" -> {
          return untilSignal(stop -> workflows.rerun(word(1), request, stop, this::report));
        }
        case "validate" -> {
          String preview = workflows.preview(request);
          System.out.print(isDry ? preview : "The workflow is valid\n");
        }
        default -> {
          if (!isDry) {
            return untilSignal(stop -> workflows.run(request, stop, this::report));
          }
          System.out.print(workflows.preview(request));
        }
      }
      return true;
    }
  }

  /// On a signal, the actions are stopped and the run is recorded as killed.
  private boolean untilSignal(Function<Stop, Run> work) {
    Stop stop = new Stop();
    CompletableFuture<Boolean> recorded = new CompletableFuture<>();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  stop.request();
                  recorded.join();
                }));
    try {
      Run run = work.apply(stop);
      report(run.status() + (run.message().isEmpty() ? "" : ": " + run.message()));
      System.out.println(run.id() + "\t" + run.status());
      return run.status() == Run.Status.SUCCEEDED;
    } finally {
      recorded.complete(true);
    }
  }

  private void report(String event) {
    hasBegun = true;
    ServerTask.log(event);
  }

  private String word(int index) {
    return index < words.size() ? words.get(index) : "";
  }
}
