package dev.skep.formats.parquet.encoding;

import dev.skep.columns.error.ErrorCode;
import dev.skep.columns.error.SkepException;
import dev.skep.storage.Location;

/// Bytes that break Parquet's rules. Whoever knows the file turns it into an error for the user.
public final class Malformed extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Malformed(String reason) {
    super(reason);
  }

  public Malformed(String reason, Throwable cause) {
    super(reason, cause);
  }

  public static void unless(boolean condition, String reason) {
    if (!condition) {
      throw new Malformed(reason);
    }
  }

  public SkepException in(Location file) {
    return new SkepException(
        ErrorCode.BAD_FILE,
        "Cannot read %s as Parquet: %s. Restore the file or move it out of the table's folder"
            .formatted(file, getMessage()),
        this);
  }
}
