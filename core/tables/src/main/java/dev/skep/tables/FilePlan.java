package dev.skep.tables;

import dev.skep.metastore.Intent;
import dev.skep.metastore.Intent.FolderMove;
import dev.skep.metastore.Intent.Move;
import dev.skep.metastore.TableName;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import dev.skep.storage.Parallel;
import dev.skep.storage.Storage;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The steps of an [Intent], as they are collected.
final class FilePlan {
  private final Storage storage;
  private final Survey survey;
  private final PlaceMap<Intent.Folder> created = new PlaceMap<>();
  private final PlaceMap<FolderMove> retired = new PlaceMap<>();
  private final PlaceMap<FolderMove> shortcuts = new PlaceMap<>();
  private final PlaceMap<Move> removals = new PlaceMap<>();
  private final PlaceMap<Move> arrivals = new PlaceMap<>();
  private final PlaceMap<Location> sources = new PlaceMap<>();
  private final PlaceMap<Location> needed = new PlaceMap<>();
  private final Set<Location> emptied = new HashSet<>();

  FilePlan(Storage storage, Survey survey) {
    this.storage = storage;
    this.survey = survey;
  }

  /// The name itself or, if that is taken, the same with `_copy_N` in it, as Hive does.
  static Location freeName(Location folder, String name, Predicate<Location> isTaken) {
    int dot = name.indexOf('.') < 0 ? name.length() : name.indexOf('.');
    Location place = folder.child(name);
    for (int copy = 1; isTaken.test(place); copy++) {
      place = folder.child(name.substring(0, dot) + "_copy_" + copy + name.substring(dot));
    }
    return place;
  }

  /// Sees to it that a folder exists afterwards.
  void createFolder(Location folder) {
    if (needed.has(folder)) {
      return;
    }
    needed.put(folder, folder);
    // There it depends on which files come and go, so it is decided last.
    if (storage.objectStore(folder).isPresent()) {
      return;
    }
    boolean isInNew = created.around(folder).isPresent() || isRetired(folder);
    if (isInNew || !survey.exists(folder)) {
      if (folder.isLocal() || !isInNew) {
        survey.requireCreatable(folder);
      }
      createFolder(folder.parent());
      created.put(folder, new Intent.Folder(folder, folder.parent()));
    }
  }

  boolean isNew(Location folder) {
    return created.has(folder);
  }

  /// @param folder a new name in a folder that exists
  void createWorkFolder(Location folder, Location model) {
    needed.put(folder, folder);
    if (storage.objectStore(folder).isEmpty()) {
      created.put(folder, new Intent.Folder(folder, model));
    }
  }

  void retire(Location folder, Location to) {
    createFolder(to.parent());
    retired.put(folder, new FolderMove(folder, to));
  }

  /// Each file in `from` must arrive under its own name.
  void takeShortcut(Location from, Location to) {
    createFolder(to.parent());
    needed.put(to, to);
    created.put(to, new Intent.Folder(to, to.parent()));
    shortcuts.put(to, new FolderMove(from, to));
  }

  Move remove(FileStatus file, Location to) {
    createFolder(to.parent());
    Move move = Move.of(file, to);
    removals.put(file.location(), move);
    return move;
  }

  /// @param file it may be in that place already
  void bring(FileStatus file, Location to) {
    createFolder(to.parent());
    arrivals.put(to, Move.of(file, to));
    sources.put(file.location(), file.location());
  }

  void removeIfEmpty(Collection<Location> folders) {
    emptied.addAll(folders);
  }

  boolean isRetired(Location place) {
    return retired.around(place).isPresent();
  }

  boolean isNeeded(Location folder) {
    return needed.has(folder);
  }

  boolean isArriving(Location file) {
    return arrivals.has(file);
  }

  /// Whether a file that is there now will be gone.
  boolean isLeaving(Location file) {
    return removals.has(file) || isRetired(file);
  }

  /// Whether no step so far is about this folder or anything in it, so that it may move whole.
  boolean isUntouched(Location folder) {
    return !isRetired(folder)
        && shortcuts.around(folder).isEmpty()
        && Stream.of(retired, shortcuts, removals, arrivals, sources)
            .noneMatch(steps -> steps.hasWithin(folder));
  }

  /// Whether it brings in files, and moves nothing else.
  boolean onlyAdds() {
    return !arrivals.isEmpty()
        && retired.isEmpty()
        && shortcuts.isEmpty()
        && removals.isEmpty()
        && emptied.isEmpty();
  }

  /// Whether an intent brings in staged files, and moves nothing else.
  static boolean onlyAdds(Intent intent) {
    return Stream.of(intent.retired(), intent.shortcuts(), intent.removals(), intent.emptied())
            .allMatch(List::isEmpty)
        && intent.arrivals().stream().map(Move::from).allMatch(WorkFolders::isWork);
  }

  List<Move> arrivals() {
    return arrivals.values();
  }

  Intent intent(List<TableName> tables, List<Location> staging) {
    List<Location> going =
        emptied.stream().filter(folder -> !needed.has(folder) && !storage.isFixed(folder)).toList();
    markers(Set.copyOf(going))
        .forEach(folder -> created.put(folder, new Intent.Folder(folder, folder.parent())));
    Predicate<Move> isInPlace = move -> move.from().equals(move.to());
    return new Intent(
        WorkFolders.nextId(),
        System.currentTimeMillis(),
        tables,
        List.of(),
        arrivals().stream().filter(isInPlace).map(Move::to).toList(),
        created.values(),
        retired.values(),
        shortcuts.values(),
        removals.values(),
        arrivals().stream().filter(isInPlace.negate()).toList(),
        going,
        staging);
  }

  /// In a store of keys a folder lasts only while it holds something. So one that gets no file
  /// needs a marker, if it is new or loses what it holds.
  private List<Location> markers(Set<Location> going) {
    Predicate<Location> needsOne =
        folder ->
            !folder.isLocal()
                && !WorkFolders.isWork(folder)
                && !going.contains(folder)
                && !storage.isFixed(folder)
                && (storage.objectStore(folder).isPresent()
                    ? !arrivals.hasWithin(folder)
                    : !storage.canMoveFolder(folder));
    Set<Location> markers =
        Stream.of(
                removals.values().stream().map(Move::from),
                sources.values().stream(),
                going.stream())
            .flatMap(places -> places.map(Location::parent))
            .distinct()
            .filter(needsOne)
            .collect(Collectors.toCollection(HashSet::new));
    List<Location> doubtful =
        needed.values().stream()
            .filter(folder -> storage.objectStore(folder).isPresent() && needsOne.test(folder))
            .filter(folder -> !markers.contains(folder))
            .toList();
    Parallel.ask(doubtful, folder -> emptied.contains(folder) || !storage.exists(folder))
        .forEach(
            (folder, isMissing) -> {
              if (isMissing) {
                survey.requireWritable(List.of(folder));
                markers.add(folder);
              }
            });
    return List.copyOf(markers);
  }
}
