package dev.skep.formats.orc;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Turns what the ORC library throws into errors for the user.
final class OrcFailures {
  private OrcFailures() {}

  static SkepException unreadable(Location file, String reason, @Nullable Throwable cause) {
    return fromStorage(cause)
        .orElseGet(
            () ->
                new SkepException(
                    ErrorCode.BAD_FILE,
                    "Cannot read %s as ORC: %s. Restore the file or move it out of the table's folder"
                        .formatted(file, reason),
                    cause));
  }

  static SkepException unwritable(Location file, Exception cause) {
    return fromStorage(cause)
        .orElseGet(
            () ->
                new SkepException(
                    ErrorCode.IO_FAILED,
                    "Cannot write " + file + ": " + cause.getMessage(),
                    cause));
  }

  /// The library wraps the store's own errors, which say more.
  private static Optional<SkepException> fromStorage(@Nullable Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SkepException known) {
        return Optional.of(known);
      }
    }
    return Optional.empty();
  }
}
