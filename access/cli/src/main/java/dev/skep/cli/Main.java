package dev.skep.cli;

import dev.skep.columns.error.SkepException;
import dev.skep.session.Session;
import dev.skep.session.SessionOptions;
import dev.skep.session.settings.Variables;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/// The `skep` command. Rows go to standard output, and all else to standard error.
public final class Main {
  private static final int FAILED = 1;
  private static final int BAD_USAGE = 2;

  /// What a shell reports of a process that SIGPIPE ended.
  private static final int PIPE_CLOSED = 141;

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(arguments));
  }

  private static int run(String[] arguments) {
    Options options = new Options();
    // An argument is never a file of more arguments, and never loses its quotes or `${…}`.
    CommandLine parser =
        new CommandLine(options).setExpandAtFiles(false).setAllowOptionsAsOptionParameters(true);
    try {
      parser.parseArgs(arguments);
      if (options.help) {
        parser.usage(System.out);
        return 0;
      }
      if (options.sql != null && options.file != null) {
        throw new ParameterException(parser, "Give -e or -f, not both");
      }
      Map<String, String> settings = new LinkedHashMap<>();
      addPairs(parser, options.settings, "", settings);
      addPairs(parser, options.variables, Variables.USER, settings);
      return run(options, settings) ? 0 : FAILED;
    } catch (ParameterException failure) {
      System.err.println("skep: " + failure.getMessage() + "; see skep --help");
      return BAD_USAGE;
    } catch (SkepException failure) {
      System.err.println(failure.getMessage());
      return FAILED;
    } catch (IOException failure) {
      if (String.valueOf(failure.getMessage()).contains("Broken pipe")) {
        return PIPE_CLOSED;
      }
      System.err.println("skep: cannot write the rows: " + failure.getMessage());
      return FAILED;
    }
  }

  private static void addPairs(
      CommandLine parser, List<String> pairs, String prefix, Map<String, String> settings) {
    for (String pair : pairs) {
      String[] sides = pair.split("=", 2);
      if (sides.length < 2) {
        throw new ParameterException(parser, "A variable or setting has no '='; write NAME=VALUE");
      }
      settings.put(prefix + sides[0], sides[1]);
    }
  }

  private static boolean run(Options options, Map<String, String> settings) throws IOException {
    Messages messages = new Messages(options.silent, options.verbose);
    try (Session session =
        Session.open(
            SessionOptions.of(SessionOptions.defaultDataFolder(), settings), messages::warn)) {
      // On Ctrl-C, a write removes what it has staged.
      Runtime.getRuntime().addShutdownHook(new Thread(session::close));
      if (options.database != null) {
        session.use(options.database);
      }
      Scripts scripts =
          new Scripts(session, new RowPrinter(new FileOutputStream(FileDescriptor.out)), messages);
      for (Path file : options.initialFiles) {
        scripts.runFile(file);
      }
      if (options.sql != null) {
        scripts.runText(options.sql);
      } else if (options.file != null) {
        scripts.runFile(options.file);
      } else {
        new Shell(session, scripts).run();
      }
      return scripts.succeeded();
    }
  }
}
