package dev.skep.storage;

import java.io.OutputStream;

/// The part of a store that a running query needs. Failures are `SkepException`s that name the
/// file.
public interface FileAccess {
  /// Opens a file that was listed; one that has vanished since is an error.
  InputFile open(FileStatus file);

  /// Creates a new file and any missing parents.
  OutputStream create(Location file);
}
