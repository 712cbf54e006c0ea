package dev.skep.tables;

import dev.skep.metastore.Commit;
import dev.skep.metastore.Intent;
import dev.skep.storage.FileStatus;
import dev.skep.storage.Location;
import dev.skep.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/// How the files on disk may differ from those of one version: by commits up to it that were not
/// applied yet, and by commits after it.
final class FileHistory {
  /// What was at each path that any such commit names.
  private final NavigableMap<String, Optional<FileStatus>> atVersion = new TreeMap<>();

  private final Map<Location, Location> origins = new HashMap<>();
  private final Map<Location, List<Location>> laterPlaces = new HashMap<>();
  private final Map<Location, Location> placeAtVersion = new HashMap<>();
  private final Set<Location> folders = new HashSet<>();
  private long lastCommit;

  FileHistory(long version, List<Commit> pending) {
    lastCommit = version;
    for (Commit commit : pending) {
      commit.intent().created().forEach(folder -> folders.add(folder.location()));
      for (Intent.Move move : commit.intent().moves()) {
        atVersion.put(move.from().toString(), Optional.empty());
        atVersion.put(move.to().toString(), Optional.of(move.fileAt(move.to())));
        origins.put(move.to(), move.from());
      }
    }
  }

  long lastCommit() {
    return lastCommit;
  }

  void addLater(Commit commit) {
    lastCommit = commit.number();
    folders.addAll(commit.intent().emptied());
    for (Intent.Move move : commit.intent().moves()) {
      atVersion.putIfAbsent(move.from().toString(), Optional.of(move.fileAt(move.from())));
      atVersion.putIfAbsent(move.to().toString(), Optional.empty());
      Location first = placeAtVersion.remove(move.from());
      if (first == null && !laterPlaces.containsKey(move.from())) {
        first = move.from();
      }
      if (first != null) {
        laterPlaces.computeIfAbsent(first, _ -> new ArrayList<>()).add(move.to());
        placeAtVersion.put(move.to(), first);
      }
    }
  }

  /// Whether a commit explains why a folder is missing.
  boolean hadFolder(Location folder) {
    return folders.contains(folder);
  }

  /// The visible files that were below a folder, given those that were found there, in the order of
  /// their paths.
  List<FileStatus> correct(Location folder, List<FileStatus> found) {
    Map<String, FileStatus> files = new TreeMap<>();
    found.forEach(file -> files.put(file.location().toString(), file));
    String prefix = folder + "/";
    // '0' is the character after '/'.
    atVersion
        .subMap(prefix, folder + "0")
        .forEach(
            (path, file) -> {
              if (Arrays.stream(path.substring(prefix.length()).split("/"))
                  .noneMatch(Storage::isHidden)) {
                files.compute(path, (_, _) -> file.orElse(null));
              }
            });
    return List.copyOf(files.values());
  }

  /// Each place that the file at this location has had or will have, in the order of time.
  List<Location> trail(Location location) {
    List<Location> trail = new ArrayList<>();
    Optional.ofNullable(origins.get(location)).ifPresent(trail::add);
    trail.add(location);
    trail.addAll(laterPlaces.getOrDefault(location, List.of()));
    return trail;
  }
}
