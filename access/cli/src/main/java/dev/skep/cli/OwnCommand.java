package dev.skep.cli;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;

/// How this command is started by another of Skep's programs.
final class OwnCommand {
  /// Two processes cannot share a debugger's port or a file that the JVM writes.
  private static final Pattern FOR_ONE_PROCESS =
      Pattern.compile("-agentlib.*|-javaagent.*|-Dcom\\.sun\\.management.*|-XX:AOTCacheOutput.*");

  /// Names the options with which the launcher suits the JVM to this process's light work.
  private static final String LIGHT_OPTIONS = "skep.light.options";

  /// Names the launcher's cache of just the classes that a server's client needs.
  private static final String CLIENT_CACHE = "skep.client.cache";

  private OwnCommand() {}

  /// The words that start it again, with this process's options, in any folder.
  ///
  /// @param sharers among how many such processes the heap is divided, or 0 if this one runs no
  ///   engine
  static List<String> words(int sharers) {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    words.removeIf(FOR_ONE_PROCESS.asMatchPredicate());
    if (sharers > 0) {
      List.of(System.getProperty(LIGHT_OPTIONS, "").split(" ", 0)).forEach(words::remove);
    } else if (System.getProperty(CLIENT_CACHE) != null) {
      words.add("-XX:AOTCache=" + System.getProperty(CLIENT_CACHE));
    }
    if (sharers > 1) {
      words.removeIf(word -> word.startsWith("-Xms"));
      words.add("-Xmx" + (Runtime.getRuntime().maxMemory() >> 20) / sharers + "m");
    }
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, 0))
            .map(entry -> new File(entry).getAbsolutePath())
            .collect(Collectors.joining(File.pathSeparator));
    Collections.addAll(words, "-cp", classPath, Main.class.getName());
    return words;
  }

  /// `--piped-arguments N` stands for N arguments on standard input, each ended by a NUL. Unlike a
  /// command line, they are hidden from the machine's other users, and the process can get ready
  /// before they come. If none come, its starter has changed its mind, and it ends without a word.
  static String[] expand(String[] arguments) {
    if (arguments.length != 2 || !arguments[0].equals("--piped-arguments")) {
      return arguments;
    }
    // The first parser that a process makes is slow, and later ones are not.
    CommandLine _ = new CommandLine(new BeelineTask());
    try {
      String[] piped = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\0", -1);
      if (String.valueOf(piped.length - 1).equals(arguments[1])) {
        return Arrays.copyOf(piped, piped.length - 1);
      }
      if (piped.length == 1 && piped[0].isEmpty()) {
        System.exit(1);
      }
      throw new IOException("it does not hold " + arguments[1]);
    } catch (IOException failure) {
      throw new SkepException(
          ErrorCode.IO_FAILED,
          "Cannot read the arguments from standard input: " + failure.getMessage(),
          failure);
    }
  }
}
