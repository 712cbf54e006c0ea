package dev.skep.benchmarks.suite;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/// Starts a JVM for one engine, with the options that all get alike.
///
/// @param home the `benchmarks` folder
/// @param run takes the logs and each process's scratch folder
record Processes(Path home, Path run, String heap) {
  /// Where the present process may write.
  static Path scratch() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  void run(String kind, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    Path peer = home.resolve("target/peers").resolve(kind);
    String classpath =
        Files.exists(peer)
            ? String.join(
                File.pathSeparator,
                peer.toString(),
                home.resolve("target/classes").toString(),
                Files.readString(peer.resolve("classpath")))
            : System.getProperty("java.class.path");
    Path scratch = Files.createTempDirectory(run, kind);
    Path log = run.resolve(kind + ".log");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + home.resolve("peers/jvm.options"),
                "-Xmx" + heap,
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                classpath,
                main.getName()));
    command.addAll(List.of(arguments));
    int status =
        new ProcessBuilder(command)
            .directory(scratch.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start()
            .waitFor();
    PathUtils.deleteDirectory(scratch);
    if (status != 0) {
      throw new IOException("%s ended with status %d; see %s".formatted(kind, status, log));
    }
  }
}
