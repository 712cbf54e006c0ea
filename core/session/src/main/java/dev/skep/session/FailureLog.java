package dev.skep.session;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;

/// Keeps stack traces from users, in a file of bounded size.
final class FailureLog {
  private static final long MAX_BYTES = 10 << 20;

  private final Path file;

  FailureLog(Path dataFolder) {
    file = dataFolder.resolve("skep.log");
  }

  /// Logs the failure if there is more to it than its message, and gives the error to show.
  SkepException report(Throwable failure) {
    if (failure instanceof StackOverflowError) {
      append(failure);
      return new SkepException(
          ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply; split it into several");
    }
    SkepException error = SkepException.from(failure);
    boolean internal = error.code() == ErrorCode.INTERNAL;
    boolean logged = (internal || error.getCause() != null) && append(error);
    return internal && logged
        ? new SkepException(error.code(), error.detail() + "; the details are in " + file, error)
        : error;
  }

  /// Says whether it could; the failure at hand matters more than one of the log.
  private synchronized boolean append(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    try {
      if (Files.exists(file) && Files.size(file) > MAX_BYTES) {
        Files.move(file, Path.of(file + ".old"), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.writeString(
          file, Instant.now() + " " + trace, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
