package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.hiveql.Script;
import dev.skep.session.Session;
import dev.skep.session.settings.SettingTable;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs the statements of standard input as they arrive. On a terminal it prompts, and goes on
/// after a failure.
final class Shell {
  private final Session session;
  private final Scripts scripts;
  private final BufferedReader input =
      new BufferedReader(new InputStreamReader(System.in, UTF_8.newDecoder()));

  Shell(Session session, Scripts scripts) {
    this.session = session;
    this.scripts = scripts;
  }

  @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again when there is no terminal.
  void run() throws IOException {
    Console console = System.console();
    boolean onTerminal = console != null && console.isTerminal();
    StringBuilder pending = new StringBuilder();
    while (!scripts.isStopped()) {
      if (onTerminal) {
        System.err.print(prompt(pending.isEmpty()));
      }
      String line = readLine();
      if (line != null && !(pending.isEmpty() && line.isBlank())) {
        pending.append(line).append('\n');
      }
      if (line == null || (line.contains(";") && isComplete(pending.toString()))) {
        scripts.runText(pending.toString());
        pending.setLength(0);
      }
      if (onTerminal) {
        scripts.forgive();
      }
      if (line == null) {
        return;
      }
    }
  }

  private static boolean isComplete(String script) {
    List<Script.Piece> statements = Script.split(script);
    return statements.isEmpty() || statements.getLast().terminated();
  }

  private String prompt(boolean isFirstLine) {
    String name =
        session.settings().isEnabled(SettingTable.PRINT_DATABASE)
            ? "skep (" + session.database() + ")"
            : "skep";
    return (isFirstLine ? name : " ".repeat(name.length())) + "> ";
  }

  private @Nullable String readLine() {
    try {
      return input.readLine();
    } catch (IOException failure) {
      throw Scripts.unreadable("on standard input", failure);
    }
  }
}
