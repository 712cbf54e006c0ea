package dev.skep.formats;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;
import java.io.IOException;
import java.util.Objects;

/// The errors of formats that read and write streams.
public final class FileFailures {
  private FileFailures() {}

  /// @param kind what the file should hold, such as `gzip`
  public static SkepException damaged(Location file, String kind, Exception cause) {
    if (cause instanceof SkepException known) {
      return known;
    }
    return new SkepException(
        ErrorCode.BAD_FILE,
        "The file %s is truncated or is not %s data (%s); replace or remove it"
            .formatted(
                file, kind, Objects.requireNonNullElse(cause.getMessage(), "it ends too soon")),
        cause);
  }

  public static SkepException cannotWrite(Location file, IOException cause) {
    return new SkepException(
        ErrorCode.IO_FAILED, "Cannot write " + file + ": " + cause.getMessage(), cause);
  }
}
