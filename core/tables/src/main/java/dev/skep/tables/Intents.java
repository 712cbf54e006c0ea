package dev.skep.tables;

import dev.skep.metastore.Intent;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import dev.skep.storage.Storage;
import java.util.LinkedHashSet;
import java.util.Set;

/// Carries out what a commit decided about files.
final class Intents {
  private Intents() {}

  /// It may have been done before, wholly or in part.
  static void apply(Intent intent, Storage storage) {
    Set<Location> changed = new LinkedHashSet<>();
    for (Intent.Folder folder : intent.created()) {
      storage.createFolderLike(folder.location(), folder.model());
      changed.add(folder.location().parent());
    }
    for (Intent.Move move : intent.moves()) {
      move(move, storage);
      changed.add(move.to().parent());
      changed.add(move.from().parent());
    }
    changed.removeIf(
        folder -> intent.staging().stream().anyMatch(staging -> staging.contains(folder)));
    storage.sync(changed);
    intent.emptied().forEach(storage::deleteIfEmpty);
    intent.staging().forEach(storage::delete);
  }

  private static void move(Intent.Move move, Storage storage) {
    if (!storage.exists(move.from()) || hasArrived(move, storage)) {
      return;
    }
    storage.createFolder(move.to().parent());
    storage.rename(move.from(), move.to());
  }

  /// Whatever has the old name by then is another file.
  private static boolean hasArrived(Intent.Move move, Storage storage) {
    FileStatus expected = move.fileAt(move.to());
    return storage
        .status(move.to())
        .filter(
            file ->
                file.length() == expected.length() && file.modified().equals(expected.modified()))
        .isPresent();
  }
}
