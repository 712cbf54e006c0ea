package dev.skep.storage.local;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/// Words the operating system's failures for users.
final class LocalFailures {
  private LocalFailures() {}

  /// @param action a verb, such as "read"
  static SkepException cannot(String action, Location location, IOException failure) {
    String reason =
        switch (failure) {
          case NoSuchFileException _ -> "it does not exist";
          case AccessDeniedException _ -> "permission denied";
          case FileAlreadyExistsException clash -> clash.getFile() + " is in the way";
          case FileSystemException other when other.getReason() != null -> other.getReason();
          default -> String.valueOf(failure.getMessage());
        };
    return new SkepException(
        failure instanceof NoSuchFileException ? ErrorCode.FILE_NOT_FOUND : ErrorCode.IO_FAILED,
        "Cannot %s %s: %s".formatted(action, location, reason),
        failure);
  }
}
