package dev.skep.tables;

import dev.skep.metastore.CatalogSnapshot;
import dev.skep.metastore.Commit;
import dev.skep.metastore.Intent;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import dev.skep.storage.Parallel;
import dev.skep.storage.Storage;
import dev.skep.storage.local.LocalStorage;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What one attempt at a commit learns of the stores. It asks each question once, and remembers
/// where it looked, so as to tell which pending commits make the answers worthless.
final class Survey {
  /// With fewer files than this, moving each alone costs about as much as moving their folder.
  static final int MANY_FILES = 32;

  private final Storage storage;
  private final CommitLog log;
  private final CatalogSnapshot catalog;
  private final Set<Location> beingCreated = new HashSet<>();
  private final PlaceMap<Location> places = new PlaceMap<>();
  private final Map<Location, Boolean> existing = new HashMap<>();
  private final Map<Location, Optional<Storage.Listing>> peeks = new HashMap<>();
  private final Map<Location, Optional<FolderTree>> trees = new HashMap<>();
  private final Map<Location, Set<Location>> remoteEntries = new HashMap<>();
  private final Map<List<Location>, Boolean> renames = new HashMap<>();
  private final Set<Location> writable = new HashSet<>();
  private boolean hasLookedInside;

  Survey(CommitLog log, CatalogSnapshot catalog) {
    this.storage = log.storage();
    this.log = log;
    this.catalog = catalog;
    for (Commit commit : catalog.pendingCommits()) {
      commit.intent().created().forEach(folder -> beingCreated.add(folder.location()));
    }
  }

  /// Notes a place that the change is about.
  void note(Location place) {
    places.put(place, place);
  }

  /// Notes a place whose files the change relies on.
  void noteInside(Location place) {
    note(place);
    hasLookedInside = true;
  }

  boolean hasLookedInside() {
    return hasLookedInside;
  }

  /// Whether an intent moves anything in or around the places noted.
  boolean overlaps(Intent intent) {
    return CommitLog.places(intent).anyMatch(place -> places.around(place).isPresent())
        || CommitLog.movedFolders(intent).anyMatch(places::hasWithin);
  }

  /// Asks side by side what is about to be asked of each remote folder.
  void lookAhead(Collection<Location> folders, boolean inside) {
    List<Location> remote = folders.stream().filter(folder -> !folder.isLocal()).toList();
    List<Location> real =
        remote.stream().filter(folder -> storage.objectStore(folder).isEmpty()).toList();
    requireWritable(remote);
    existing.putAll(Parallel.ask(real, storage::exists));
    if (inside) {
      Map<Boolean, List<Location>> byMobility =
          remote.stream()
              .filter(folder -> existing.getOrDefault(folder, true))
              .collect(Collectors.partitioningBy(storage::canMoveFolder));
      peeks.putAll(
          Parallel.ask(
              byMobility.getOrDefault(true, List.of()),
              folder -> storage.peek(folder, MANY_FILES)));
      walkAhead(byMobility.getOrDefault(false, List.of()));
    }
  }

  private void walkAhead(List<Location> roots) {
    Map<Location, FolderTree> found =
        FolderTree.walkAll(storage, roots, FolderTree::isNoWorkFolder, _ -> true);
    Set<Location> claimed = found.isEmpty() ? Set.of() : log.claimedSince(catalog);
    for (Location root : roots) {
      trees.put(
          root,
          Optional.ofNullable(found.get(root))
              .map(
                  tree ->
                      new FolderTree(
                          tree.files().stream()
                              .filter(
                                  file ->
                                      !claimed.contains(file.location())
                                          && Transit.destination(file.location())
                                              .filter(claimed::contains)
                                              .isEmpty())
                              .toList(),
                          tree.folders())));
    }
  }

  /// A folder that a pending commit makes does not count, since it may not be on stable storage.
  boolean exists(Location folder) {
    return !beingCreated.contains(folder) && existing.computeIfAbsent(folder, storage::exists);
  }

  /// It does not ask an object store, where only a listing tells.
  boolean isKnownMissing(Location folder) {
    noteInside(folder);
    return storage.objectStore(folder).isEmpty() && !exists(folder);
  }

  boolean isTaken(Location file) {
    noteInside(file.parent());
    if (file.isLocal()) {
      return storage.exists(file);
    }
    return remoteEntries.computeIfAbsent(file.parent(), this::entries).contains(file);
  }

  private Set<Location> entries(Location folder) {
    return storage.list(folder, _ -> true).stream()
        .flatMap(
            listing ->
                Stream.concat(
                    listing.files().stream().map(FileStatus::location), listing.folders().stream()))
        .collect(Collectors.toSet());
  }

  Optional<Storage.Listing> peek(Location folder) {
    noteInside(folder);
    return peeks.computeIfAbsent(folder, _ -> storage.peek(folder, MANY_FILES));
  }

  /// Leaves out the files that writes have published but not committed. Absent if nothing is there.
  Optional<FolderTree> walk(
      Location root, Predicate<String> wantedName, Predicate<Location> wantedFolder) {
    noteInside(root);
    if (!trees.containsKey(root) && storage.objectStore(root).isPresent()) {
      walkAhead(List.of(root));
    }
    return trees.containsKey(root)
        ? trees.get(root).map(tree -> tree.only(wantedName, wantedFolder))
        : FolderTree.walk(storage, root, wantedName, wantedFolder);
  }

  boolean canRename(Location from, Location to) {
    return renames.computeIfAbsent(List.of(from, to), _ -> storage.canRename(from, to));
  }

  /// Within a local folder that is missing and can be made, only a name can be at fault.
  void requireCreatable(Location folder) {
    Location parent = folder.parent();
    if (folder.isLocal() && writable.contains(parent) && !existing.getOrDefault(parent, true)) {
      LocalStorage.requireValidName(folder);
      writable.add(folder);
      existing.put(folder, false);
    } else {
      requireWritable(List.of(folder));
    }
  }

  void requireWritable(Collection<Location> folders) {
    Parallel.forEach(
        folders.stream().filter(writable::add).toList(), each -> each, storage::requireWritable);
  }
}
