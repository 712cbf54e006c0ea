package dev.skep.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// The flags of Hive's command line.
@Command(
    name = "skep",
    sortOptions = false,
    separator = " ",
    customSynopsis = {"skep [OPTIONS] [-e SQL | -f FILE]", "       skep classpath"},
    description = {
      "Runs HiveQL on the warehouse in $SKEP_DATA (default ~/skep-data). With neither -e nor -f, it reads statements from standard input.",
      "'skep classpath' prints the class path of the embedded JDBC driver.",
      ""
    })
final class Options {
  @Option(names = "-e", paramLabel = "SQL", description = "Run these statements.")
  @Nullable String sql;

  @Option(names = "-f", paramLabel = "FILE", description = "Run the statements in this file.")
  @Nullable Path file;

  @Option(names = "-i", paramLabel = "FILE", description = "Run this file first; may be repeated.")
  List<Path> initialFiles = new ArrayList<>();

  @Option(
      names = {"-d", "--define", "--hivevar", "-hivevar"},
      paramLabel = "NAME=VALUE",
      description = "Set a variable for $${NAME}.")
  List<String> variables = new ArrayList<>();

  @Option(
      names = {"--hiveconf", "-hiveconf"},
      paramLabel = "KEY=VALUE",
      description = "Set a setting.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = {"--database", "-database"},
      paramLabel = "NAME",
      description = "Start in this database.")
  @Nullable String database;

  @Option(
      names = {"-S", "--silent"},
      description = "Print only rows, warnings and errors.")
  boolean silent;

  @Option(
      names = {"-v", "--verbose"},
      description = "Echo each statement to standard error.")
  boolean verbose;

  @Option(
      names = {"-H", "-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;
}
