package dev.skep.storage;

import java.util.List;
import java.util.Optional;

/// A store of files and folders. Safe for several threads. Failures are `SkepException`s that name
/// the file.
///
/// A change to a folder's entries is on stable storage only after [#sync].
public interface Storage extends FileAccess {
  /// What a folder holds directly, each sorted by name.
  record Listing(List<FileStatus> files, List<Location> folders) {}

  /// Hive reads no file or folder whose name begins with `.` or `_`.
  static boolean isHidden(String name) {
    return name.startsWith(".") || name.startsWith("_");
  }

  /// All that a folder holds, hidden names too; absent if nothing is there. A file lists as itself.
  Optional<Listing> list(Location folder);

  boolean exists(Location location);

  /// Makes a folder and any missing parents, on stable storage. It may exist already.
  void createFolder(Location folder);

  /// Moves a file or folder within the store, into a folder that exists. It fails if the target
  /// exists.
  void rename(Location source, Location target);

  /// Whether [#rename] can move `source` into `folder` without copying it.
  boolean canRename(Location source, Location folder);

  /// Removes a file, or a folder with all that it holds. It may be gone already.
  void delete(Location location);

  /// Removes a folder only if nothing is in it, and says whether it did.
  boolean deleteIfEmpty(Location folder);

  /// Puts a folder's entries on stable storage.
  void sync(Location folder);

  /// The same place with symbolic links resolved, as far as it exists; for telling whether two
  /// locations overlap.
  Location canonical(Location location);
}
