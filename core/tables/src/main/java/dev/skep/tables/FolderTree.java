package dev.skep.tables;

import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import dev.skep.storage.Storage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/// A folder and all below it.
///
/// @param folders parents first, the root among them
public record FolderTree(List<FileStatus> files, List<Location> folders) {
  /// All but Skep's own work folders. A file is a tree of itself.
  public static FolderTree visible(
      Storage storage, Location root, Predicate<Location> wantedFolder) {
    return walk(storage, root, FolderTree::isNoWorkFolder, wantedFolder)
        .orElse(new FolderTree(List.of(), List.of()));
  }

  public static boolean isNoWorkFolder(String name) {
    return !name.startsWith(WorkFolders.PREFIX);
  }

  /// Absent if the root does not exist. A folder that vanishes during the walk counts as empty.
  static Optional<FolderTree> walk(
      Storage storage,
      Location root,
      Predicate<String> wantedName,
      Predicate<Location> wantedFolder) {
    FolderTree tree = new FolderTree(new ArrayList<>(), new ArrayList<>());
    Deque<Location> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      Location folder = waiting.remove();
      Optional<Storage.Listing> listing = storage.list(folder, wantedName);
      if (listing.isPresent()) {
        tree.folders.add(folder);
        tree.files.addAll(listing.get().files());
        listing.get().folders().stream().filter(wantedFolder).forEach(waiting::add);
      }
    }
    return tree.folders.isEmpty() ? Optional.empty() : Optional.of(tree);
  }
}
