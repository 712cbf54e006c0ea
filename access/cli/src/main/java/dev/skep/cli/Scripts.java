package dev.skep.cli;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.hiveql.Script;
import dev.skep.session.Result;
import dev.skep.session.Session;
import dev.skep.session.settings.Secrets;
import dev.skep.session.settings.SettingTable;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Runs statements in order until one fails or says `quit`. An `IOException` from here is a failure
/// to write rows.
final class Scripts {
  private static final int MAX_SOURCE_DEPTH = 50;
  private static final Pattern QUIT = Pattern.compile("quit|exit", Pattern.CASE_INSENSITIVE);
  private static final Pattern SOURCE = Pattern.compile("source\\s+(.+)", Pattern.CASE_INSENSITIVE);

  private final Session session;
  private final RowPrinter printer;
  private final Messages messages;
  private int depth;
  private boolean failed;
  private boolean quit;

  Scripts(Session session, RowPrinter printer, Messages messages) {
    this.session = session;
    this.printer = printer;
    this.messages = messages;
  }

  boolean succeeded() {
    return !failed;
  }

  boolean isStopped() {
    return quit || (failed && !session.settings().isEnabled(SettingTable.IGNORE_ERRORS));
  }

  /// Lets a person at a terminal go on after a failure.
  void forgive() {
    failed = false;
  }

  void runText(String script) throws IOException {
    run(script, null);
  }

  void runFile(Path file) throws IOException {
    if (isStopped()) {
      return;
    }
    if (depth == MAX_SOURCE_DEPTH) {
      throw new SkepException(
          ErrorCode.LIMIT_EXCEEDED,
          "SOURCE is nested more than %d deep; does %s read itself?"
              .formatted(MAX_SOURCE_DEPTH, file));
    }
    depth++;
    try {
      run(read(file), file);
    } finally {
      depth--;
    }
  }

  private void run(String script, @Nullable Path file) throws IOException {
    for (Script.Piece statement : Script.split(script)) {
      if (isStopped()) {
        return;
      }
      try {
        runStatement(statement.text());
      } catch (SkepException failure) {
        failed = true;
        messages.fail(failure.getMessage());
        if (file != null) {
          messages.fail("The statement begins at line " + statement.line() + " of " + file);
        }
      }
    }
  }

  private void runStatement(String sql) throws IOException {
    Matcher source = SOURCE.matcher(sql);
    if (QUIT.matcher(sql).matches()) {
      quit = true;
    } else if (source.matches()) {
      runFile(Path.of(session.substitute(source.group(1))));
    } else {
      messages.echo(Secrets.maskWithin(sql));
      execute(sql);
    }
  }

  private void execute(String sql) throws IOException {
    long start = System.nanoTime();
    try (Result result = session.execute(sql)) {
      String count = "";
      if (!result.columns().isEmpty()) {
        long rows = printer.print(result, session.settings().isEnabled(SettingTable.PRINT_HEADER));
        count = ", Fetched: " + rows + " row(s)";
      } else if (result.changedRows() > 0) {
        count = ", Wrote: " + result.changedRows() + " row(s)";
      }
      result.warnings().forEach(messages::warn);
      messages.inform(
          String.format(
              Locale.ROOT, "Time taken: %.3f seconds%s", (System.nanoTime() - start) / 1e9, count));
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException failure) {
      throw unreadable(file.toString(), failure);
    }
  }

  static SkepException unreadable(String script, IOException failure) {
    String reason =
        switch (failure) {
          case NoSuchFileException _ -> "there is no such file";
          case AccessDeniedException _ -> "permission denied";
          case CharacterCodingException _ -> "it is not UTF-8; convert it first";
          default -> failure.getMessage();
        };
    return new SkepException(
        ErrorCode.IO_FAILED, "Cannot read the script " + script + ": " + reason);
  }
}
